use proptest::prelude::*;

use super::*;
use crate::board::testing::{random_position, seeded};
use crate::board::{Color, Move};

const ASIAN: Rules = Rules::new(RuleSet::Asian);
const COMPUTER: Rules = Rules::new(RuleSet::Computer);

/// The game in which `cycle` is played twice.
pub(super) fn repeated(fen: &str, cycle: &str) -> Game {
    format!("{fen} moves {cycle} {cycle}").parse().unwrap()
}

pub(super) fn ruling(game: &Game, rules: Rules) -> String {
    game.verdict(rules).map_or("ongoing".to_owned(), |verdict| format!("{}: {}", verdict.outcome, verdict.reason))
}

fn outcomes(fen: &str, cycle: &str) -> [String; 2] {
    [ASIAN, COMPUTER].map(|rules| repeated(fen, cycle).verdict(rules).unwrap().outcome.to_string())
}

#[test]
fn a_repetition_is_ruled_at_the_third_occurrence_with_its_reason() {
    let mut game = repeated("4k4/9/9/2c6/9/9/9/1R7/9/3K5 w - - 0 12", "b2c2 c6b6 c2b2 b6c6");
    assert_eq!(
        ruling(&game, ASIAN),
        "black-wins: red chases the cannon on c6 with the chariot on every move since move 12"
    );
    game.undo();
    assert_eq!(ruling(&game, ASIAN), "ongoing");
    let checks = repeated("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9");
    assert_eq!(ruling(&checks, COMPUTER), "black-wins: red checks on every move since move 1");
    let idle = repeated("startpos", "h0g2 h9g7 g2h0 g7h9");
    assert_eq!(ruling(&idle, ASIAN), "draw: third repetition of the position, with no perpetual check or chase");
}

#[test]
fn what_is_and_is_not_a_chase() {
    for (name, fen, cycle, expected) in [
        ("an unprotected cannon", "4k4/9/9/2c6/9/9/9/1R7/9/3K5 w", "b2c2 c6b6 c2b2 b6c6", "black-wins"),
        ("a protected cannon", "4k4/9/9/2c5r/9/9/9/1R7/9/3K5 w", "b2c2 c6b6 c2b2 b6c6", "draw"),
        ("a chariot, even protected", "4k4/9/2r5r/1PP6/9/9/9/1C7/9/3K5 w", "b2c2 c7b7 c2b2 b7c7", "black-wins"),
        ("an offer of exchange", "4k4/9/9/2r6/9/9/9/1R7/9/3K5 w", "b2c2 c6b6 c2b2 b6c6", "draw"),
        ("a pawn may chase", "4k4/9/2c6/1P7/9/9/9/9/9/3K5 w", "b6c6 c7b7 c6b6 b7c7", "draw"),
        ("two pieces in turn", "4k4/9/9/1nc6/9/9/9/1R7/9/3K5 w", "b2c2 e9e8 c2b2 e8e9", "draw"),
        ("a pawn across the river", "4k4/9/9/9/9/2p6/9/1R7/9/3K5 w", "b2c2 c4b4 c2b2 b4c4", "black-wins"),
    ] {
        assert_eq!(outcomes(fen, cycle), [expected; 2], "{name}");
    }
}

#[test]
fn the_other_ends_of_a_game_are_named() {
    for (line, expected) in [
        ("R3k4/1R7/9/9/9/9/9/9/9/3K5 b - - 120 90", "red-wins: black is checkmated"),
        ("3k5/R8/9/9/9/9/9/9/9/4K4 b", "red-wins: black is stalemated, which loses"),
        ("4k4/9/9/9/9/9/9/9/R8/3K5 w - - 119 90", "ongoing"),
        ("4k4/9/9/9/9/9/9/9/R8/3K5 w - - 120 90", "draw: move limit: 120 plies without a capture"),
        ("3k5/4a4/9/9/9/9/9/4B4/9/4K4 w", "draw: dead material: neither side has the pieces to win"),
    ] {
        assert_eq!(ruling(&line.parse().unwrap(), ASIAN), expected);
    }
    let lone_cannon: Game = "3k5/9/9/9/9/9/9/C8/9/4K4 w".parse().unwrap();
    assert_eq!([ASIAN, COMPUTER].map(|rules| lone_cannon.verdict(rules).is_some()), [false, true]);
    let late: Game = "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 110 90".parse().unwrap();
    assert_eq!([Some(100), None].map(|limit| late.verdict(ASIAN.with_move_limit(limit)).is_some()), [true, false]);
}

#[test]
fn checks_beyond_ten_do_not_count_towards_the_move_limit() {
    // Twelve checks and their answers, with no position three times.
    let checks = "a8a9 e9e8 a9a8 e8e7 a8a7 e7e8 a7a8 e8e9 a8a9 e9e8 a9e9 e8f8 e9f9 f8e8 f9f8 e8e9 f8f9 e9e8 f9f8 e8e7 f8f7 e7e8 f7e7 e8f8";
    let game: Game = format!("4k4/R8/9/9/9/9/9/9/9/3K5 w moves {checks}").parse().unwrap();
    let longest_reached =
        |rules: Rules| (1..30).rfind(|&limit| game.history().reached_move_limit(rules.with_move_limit(Some(limit))));
    assert_eq!(RuleSet::ALL.map(Rules::new).map(longest_reached), [Some(22), Some(20), Some(20)]);
}

/// Every way for both sides to make a quiet move and take it back, with Red's and Black's threats left to chance.
fn cycles(game: &Game) -> Vec<[Move; 4]> {
    let (mut found, position) = (Vec::new(), game.position());
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    for first in position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv)) {
        let mut after = position.clone();
        after.make(first);
        for second in after.legal_moves().into_iter().filter(|&mv| !after.is_capture(mv)) {
            let (cycle, mut end) = ([first, second, back(first), back(second)], position.clone());
            if cycle.iter().all(|&mv| end.play(mv).is_ok()) {
                found.push(cycle);
            }
        }
    }
    found
}

fn outcome_of(mut game: Game, cycle: [Move; 4], rules: Rules) -> Outcome {
    cycle.iter().chain(&cycle).for_each(|&mv| game.play(mv).unwrap());
    game.verdict(rules).unwrap().outcome
}

#[test]
fn mirroring_keeps_a_verdict_and_swapping_colours_swaps_it() {
    let wins = std::cell::Cell::new(0);
    proptest!(seeded(60), |(position in random_position())| {
        let flipped = |mv: Move| Move::new(mv.from().flipped(), mv.to().flipped());
        prop_assume!(position.move_number() > 1);
        let [game, mirrored, swapped] = [position.clone(), position.mirrored(), position.swapped()].map(Game::new);
        let cycles = cycles(&game);
        // The mainland's classes take far longer to find.
        let some = cycles.iter().step_by(97).map(|&cycle| (cycle, Rules::new(RuleSet::Mainland)));
        for (cycle, rules) in cycles.iter().flat_map(|&cycle| [(cycle, ASIAN), (cycle, COMPUTER)]).chain(some) {
            let outcome = outcome_of(game.clone(), cycle, rules);
            let reversed = match outcome {
                Outcome::Win(color) => Outcome::Win(!color),
                Outcome::Draw => Outcome::Draw,
            };
            prop_assert_eq!(outcome_of(mirrored.clone(), cycle.map(Move::mirrored), rules), outcome);
            prop_assert_eq!(outcome_of(swapped.clone(), cycle.map(flipped), rules), reversed);
            wins.set(wins.get() + usize::from(outcome == Outcome::Win(Color::Red)));
        }
    });
    assert!(wins.get() >= 10, "only {} of the cycles were forbidden", wins.get());
}
