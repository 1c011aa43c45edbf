use proptest::prelude::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::ScoredGame;
use super::model::Model;
use super::samples::{self, Sample, Slice};
use crate::board::testing::{random_position, seeded};
use crate::board::{Color, Position};
use crate::eval::{LOGIT, Network};
use crate::rules::Outcome;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

fn game() -> ScoredGame {
    let plies = [("h2e2", 0), ("h9g7", 0), ("e2e6", 0), ("g7e6", -200)].map(|(mv, score)| (mv.parse().unwrap(), score));
    ScoredGame { start: Position::start(), plies: plies.to_vec(), outcome: Outcome::Win(Color::Black) }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_model_scores_as_its_network_does_even_when_widened(position in random_position()) {
        let network = Network::embedded();
        let model = Model::from_network(&network, network.blocks() + 1, &mut rng());
        let score = model.forward(&Sample::new(&position, 0.5), &mut model.scratch()) * LOGIT as f32;
        prop_assert!((score - network.evaluate(&position) as f32).abs() < 1.5);
        prop_assert_eq!(std::sync::Arc::new(model.to_network()).evaluate(&position), network.evaluate(&position));
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_error() {
    let network = Network::embedded();
    let mut model = Model::from_network(&network, network.blocks(), &mut rng());
    let (sample, mut scratch) = (Sample::new(&Position::start(), 0.0), model.scratch());
    let mut gradient = Model::zeros(network.blocks());
    model.backward(&sample, &mut scratch, &mut gradient);
    for (table, slopes) in gradient.tables().into_iter().enumerate() {
        let index = (0..slopes.len()).max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs())).unwrap();
        let mut error_after = |step: f32| {
            model.tables()[table][index] += step;
            model.backward(&sample, &mut scratch, &mut Model::zeros(network.blocks()))
        };
        let slope = -(error_after(-0.001) - error_after(0.002)) / 0.002;
        error_after(-0.001);
        assert!(
            (slope - slopes[index]).abs() <= 0.002 + 0.05 * slope.abs(),
            "table {table}: {slope}, {}",
            slopes[index]
        );
    }
}

#[test]
fn targets_blend_the_scores_with_the_result_and_captures_are_left_out() {
    let mut found = Vec::new();
    samples::extract(&game(), Slice::WHOLE, 0.5, &mut rng(), &mut found);
    // For Red, backwards from a loss: (0.731 + 0) / 2, then halfway to 0.5 at each ply.
    let targets: Vec<i32> = found.iter().map(|sample| (sample.target * 1000.0).round() as i32).collect();
    assert_eq!(targets, [483, 534]);

    let mut odd = Vec::new();
    samples::extract(&game(), Slice { first: 1, of: 2 }, 0.5, &mut rng(), &mut odd);
    assert_eq!(odd.iter().map(|sample| sample.target).collect::<Vec<_>>(), [found[1].target]);
}

#[test]
fn a_game_survives_its_record() {
    assert_eq!(ScoredGame::from_body(&game().to_body()), Some(game()));
}
