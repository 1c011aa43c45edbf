use proptest::prelude::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::ScoredGame;
use super::guide::{Choice, GuideModel};
use super::learner::Learner;
use super::model::Model;
use super::samples::{self, Sample, Slice};
use crate::board::testing::{random_position, seeded};
use crate::board::{Color, Piece, PieceKind, Placement, Position};
use crate::eval::{GUIDE_ONE, LOGIT, Network};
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
        prop_assert_eq!(std::sync::Arc::new(model.to_network(network.guide.clone())).evaluate(&position), network.evaluate(&position));
    }

    #[test]
    fn the_guides_model_likes_moves_as_the_guide_does(position in random_position()) {
        let quiets: Vec<_> = position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv)).collect();
        prop_assume!(!quiets.is_empty());
        let (network, last) = (Network::embedded(), Placement::of_piece(Piece { color: !position.side_to_move(), kind: PieceKind::Horse }, quiets[0].to()).unwrap());
        let model = GuideModel::from_guide(&network.guide, &mut rng());
        prop_assert!(model.to_guide() == network.guide);
        // The error and the logit of a move add up to the same for every move.
        let sum = |&mv| model.error(&Choice::new(&position, last, mv).unwrap(), &mut ()) + f32::from(network.liking(&position, last, mv)) / GUIDE_ONE as f32;
        let sums: Vec<f32> = quiets.iter().take(6).map(sum).collect();
        prop_assert!(sums.iter().all(|sum| (sum - sums[0]).abs() < 0.01), "{:?}", sums);
    }
}

/// Tries the steepest weight of each table.
fn assert_gradient_is_slope<L: Learner>(mut model: L, sample: &L::Sample) {
    let (mut scratch, mut gradient) = (model.scratch(), model.clone());
    gradient.tables().into_iter().for_each(|table| table.fill(0.0));
    model.backward(sample, &mut scratch, &mut gradient);
    for (table, slopes) in gradient.tables().into_iter().enumerate() {
        let index = (0..slopes.len()).max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs())).unwrap();
        let mut error_after = |step: f32| {
            model.tables()[table][index] += step;
            model.error(sample, &mut scratch)
        };
        let (slope, found) = (-(error_after(-0.001) - error_after(0.002)) / 0.002, slopes[index]);
        error_after(-0.001);
        assert!(found != 0.0 && (slope - found).abs() <= 0.002 + 0.05 * slope.abs(), "table {table}: {slope}, {found}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_error() {
    let (network, mut start) = (Network::embedded(), Position::start());
    // While the sides mirror each other, their piece-square terms cancel.
    start.make("c3c4".parse().unwrap());
    assert_gradient_is_slope(Model::from_network(&network, network.blocks(), &mut rng()), &Sample::new(&start, 0.0));
    let choice = Choice::new(&start, Placement::NONE, "h7e7".parse().unwrap()).unwrap();
    assert_gradient_is_slope(GuideModel::from_guide(&network.guide, &mut rng()), &choice);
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
