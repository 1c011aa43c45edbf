use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::{DataWriter, ScoredGame, Slice, write_games};
use super::learner::Learner;
use super::optimiser::Weights;
use super::policy::{Choice, PolicyModel};
use super::samples::{self, Sample};
use crate::board::testing::{random_position, seeded};
use crate::board::{Color, Piece, PieceKind, Placement, Position};
use crate::nnue::shape::LANES;
use crate::nnue::{ARRIVALS, DEPARTURES, LAST_MOVES, Network, POLICY_ROWS, POLICY_SCALE};
use crate::platform::cpu::Portable;
use crate::rules::Outcome;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

fn game() -> ScoredGame {
    let plies = [("h2e2", 0), ("h9g7", 0), ("e2e6", 0), ("g7e6", -200)].map(|(mv, score)| (mv.parse().unwrap(), score));
    ScoredGame {
        start: Position::start(),
        plies: plies.to_vec(),
        outcome: Some(Outcome::Win(Color::Black)),
        is_shallow: false,
        tree_positions: Vec::new(),
    }
}

fn game_with_tree_positions() -> ScoredGame {
    let tree_positions = [("3k5/9/9/9/9/9/9/9/9/R3K4 w", 200), ("3k5/9/9/9/9/9/9/9/9/N3K4 b - - 7 30", -200)];
    ScoredGame { tree_positions: tree_positions.map(|(fen, score)| (fen.parse().unwrap(), score)).to_vec(), ..game() }
}

fn policy_loss(model: &PolicyModel, choice: Choice) -> f32 {
    model.loss(&[choice]) as f32
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_policys_model_ranks_moves_as_the_policy_does(position in random_position()) {
        let quiets: Vec<_> = position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv)).collect();
        prop_assume!(!quiets.is_empty() && !position.in_check());
        let horse = Piece { color: !position.side_to_move(), kind: PieceKind::Horse };
        let (network, last) = (Network::embedded(), Placement::of_piece(horse, quiets[0].to()).unwrap());
        let model = PolicyModel::new(&network.policy, &mut rng());
        prop_assert!(model.to_policy(Weights::Latest) == network.policy);
        // The loss and the logit of a move add up to the same for every move.
        let logit = |mv| f32::from(network.logit(&position, last, mv)) / POLICY_SCALE as f32;
        let sum = |&mv| policy_loss(&model, Choice::new(&position, last, mv).unwrap()) + logit(mv);
        let sums: Vec<f32> = quiets.iter().take(6).map(sum).collect();
        prop_assert!(sums.iter().all(|sum| (sum - sums[0]).abs() < 0.01), "{:?}", sums);
    }

    #[test]
    fn a_mirrored_sample_is_that_of_the_mirrored_position(position in random_position()) {
        let sorted = |sample: Sample| BTreeSet::from_iter(sample.inputs().to_vec());
        prop_assert_eq!(sorted(Sample::new(&position, 0.5).mirrored()), sorted(Sample::new(&position.mirrored(), 0.5)));
    }
}

#[test]
fn the_policys_gradient_agrees_with_finite_differences() {
    let choice = Choice::new(&Position::start(), Placement::NONE, "h2d2".parse().unwrap()).unwrap();
    let mut model = PolicyModel::new(&Network::embedded().policy, &mut rng());
    let (_, gradient) = model.gradient(Portable, &[choice]);
    for rows in [0..LAST_MOVES, LAST_MOVES..DEPARTURES, DEPARTURES..ARRIVALS, ARRIVALS..POLICY_ROWS] {
        let places = rows.flat_map(|row| (0..LANES).map(move |lane| (row, lane)));
        let steepness = |&(row, lane): &(usize, usize)| gradient[row].0[lane].abs();
        let (row, lane) = places.max_by(|one, other| steepness(one).total_cmp(&steepness(other))).unwrap();
        let [below, above, _] = [-0.002, 0.004, -0.002].map(|step| {
            model.rows[row].0[lane] += step;
            policy_loss(&model, choice)
        });
        let (slope, found) = ((above - below) / 0.004, gradient[row].0[lane]);
        assert!(found != 0.0 && (slope - found).abs() <= 0.02 * slope.abs(), "row {row}: {slope}, {found}");
    }
}

#[test]
fn an_unfinished_games_targets_end_at_its_last_score() {
    let mut found = Vec::new();
    samples::extract(&ScoredGame { outcome: None, ..game() }, Slice::WHOLE, 0.5, &mut rng(), &mut found);
    // For Red: 0.731 at the last ply, then halfway to 0.5 at each.
    assert_eq!(Vec::from_iter(found.iter().map(|sample| (sample.target * 1000.0).round() as i32)), [529, 442]);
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
fn a_tree_position_is_in_one_slice_with_its_score_as_its_target() {
    let targets = [0, 1].map(|first| {
        let (slice, mut found) = (Slice { first, of: 2 }, Vec::new());
        let game = ScoredGame::from_body(&game_with_tree_positions().to_body(), slice).unwrap();
        samples::extract(&game, slice, 0.5, &mut rng(), &mut found);
        Vec::from_iter(found.iter().map(|sample| (sample.target * 1000.0).round() as i32))
    });
    assert_eq!(targets, [[483, 731], [534, 269]]);
}

#[test]
fn a_game_survives_its_record() {
    let shallow = ScoredGame { is_shallow: true, ..game() };
    for game in [game(), ScoredGame { outcome: None, ..game() }, shallow, game_with_tree_positions()] {
        assert_eq!(ScoredGame::from_body(&game.to_body(), Slice::WHOLE), Some(game));
    }
    let body = game_with_tree_positions().to_body();
    assert_eq!(ScoredGame::from_body(&body[..body.len() - 1], Slice::WHOLE), None);
}

#[test]
fn a_files_version_rises_with_its_games_and_never_falls() {
    let folder = tempfile::tempdir().unwrap();
    let (path, unfinished) = (folder.path().join("games"), ScoredGame { outcome: None, ..game() });
    let versions = [game(), unfinished.clone(), game_with_tree_positions(), unfinished].map(|game| {
        DataWriter::open(&path).unwrap().add(&game).unwrap();
        std::fs::read(&path).unwrap()[8]
    });
    assert_eq!(versions, [1, 2, 3, 3]);
    assert_eq!(DataWriter::open(&path).unwrap().positions, 16);
    write_games(&path, &[game()]).unwrap();
    assert_eq!(std::fs::read(&path).unwrap()[8], 1);
}
