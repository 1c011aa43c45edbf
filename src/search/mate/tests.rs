use proptest::prelude::*;

use super::Solution;
use crate::board::testing::{random_position, seeded};
use crate::engine::Engine;
use crate::rules::{Game, Outcome, Rules};
use crate::search::{Info, Limits, Score};

/// Whether the side to move mates within `plies`, by trying every move and every defence under the referee.
fn forces_mate(game: &mut Game, plies: usize, only_checks: bool) -> bool {
    game.position().legal_moves().into_iter().any(|mv| {
        game.play(mv).unwrap();
        let mates = (game.position().in_check() || !only_checks) && is_lost(game, plies - 1, only_checks);
        game.undo();
        mates
    })
}

fn is_lost(game: &mut Game, plies: usize, only_checks: bool) -> bool {
    let defences = game.position().legal_moves();
    defences.is_empty()
        || plies > 0
            && game.verdict(Rules::default()).is_none()
            && defences.into_iter().all(|mv| {
                game.play(mv).unwrap();
                let loses = game.verdict(Rules::default()).is_none() && forces_mate(game, plies - 1, only_checks);
                game.undo();
                loses
            })
}

fn solve(game: &Game, mate: Option<u32>) -> Solution {
    Engine::with_hash(4).unwrap().solve(game, &Limits { mate, ..Limits::nodes(300_000) })
}

/// Holds every claim of a solution against the exhaustive search.
fn verify(mut game: Game, solution: &Solution) {
    let (plies, start, winner) = (solution.line.len(), game.clone(), game.position().side_to_move());
    if plies > 2 {
        assert!(!solution.is_shortest || !forces_mate(&mut game, plies - 2, false), "{start}");
        assert!(!solution.is_shortest_by_checks || !forces_mate(&mut game, plies - 2, true), "{start}");
    }
    for (ply, &mv) in solution.line.iter().enumerate() {
        game.play(mv).unwrap();
        let left = plies - ply - 1;
        assert!(ply % 2 == 1 || is_lost(&mut game, left, true) || is_lost(&mut game, left, false), "{start}: {mv}");
    }
    assert_eq!(game.verdict(Rules::default()).unwrap().outcome, Outcome::Win(winner), "{start}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn short_mates_are_found_and_hold_against_every_defence(position in random_position()) {
        let mut game = Game::new(position);
        prop_assume!(game.verdict(Rules::default()).is_none());
        let solution = Engine::with_hash(1).unwrap().solve(&game, &Limits { mate: Some(3), ..Limits::nodes(20_000) });
        if solution.line.is_empty() {
            prop_assert!(!forces_mate(&mut game, 5, true));
        } else {
            verify(game, &solution);
        }
    }
}

#[test]
fn mates_are_shortest_and_hold_against_every_defence() {
    for (line, moves) in [
        ("4k4/1R7/9/9/9/9/9/9/R8/3K5 w", 1),
        // Stalemate wins too.
        ("3k5/9/R8/9/9/9/9/9/9/4K4 w", 1),
        ("4k4/9/9/9/9/9/9/RR7/9/3K5 w", 2),
        ("3aka3/9/9/9/9/9/9/RR7/9/5K3 w", 2),
        ("4k4/9/1R7/9/9/9/9/2r6/R3p4/3K5 w", 3),
        ("3k5/9/9/4P4/9/9/9/9/9/4K4 w", 3),
    ] {
        let game: Game = line.parse().unwrap();
        let solution = solve(&game, None);
        assert_eq!((solution.info().score, solution.is_shortest), (Score::Mate(moves), true), "{line}");
        verify(game, &solution);
    }
}

#[test]
fn near_misses_are_not_claimed() {
    for (mate, near_miss) in [
        // The chariot that comes between is protected.
        ("4k4/1R7/9/9/9/9/2r6/4p4/R3p4/3K5 w", "4k4/1R7/9/9/9/9/2r6/2r1p4/R3p4/3K5 w"),
        // The move limit comes first.
        ("3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 100 90", "3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 118 90"),
    ] {
        let mut game = near_miss.parse().unwrap();
        assert!(!solve(&mate.parse().unwrap(), Some(3)).line.is_empty(), "{mate}");
        assert!(!forces_mate(&mut game, 5, false), "{near_miss}");
        assert_eq!(solve(&game, Some(3)).line, [], "{near_miss}");
    }
}

#[test]
fn a_perpetual_check_is_no_mate() {
    // Red can check for ever, and is mated as soon as the checks stop.
    let game = "5k3/9/9/9/R8/9/9/6r2/3p1r3/4K4 w".parse().unwrap();
    assert_eq!(solve(&game, None).line, []);
}

#[test]
fn a_small_table_still_gives_a_whole_line() {
    let mut game: Game = "3aka3/9/4b4/9/9/9/9/RR7/9/5K3 w".parse().unwrap();
    let control = crate::search::Control::new();
    let limits = Limits { mate: Some(4), ..Limits::nodes(5_000_000) };
    let no_search = |_: &Game, _: &Limits| Info::unsearched(Score::Centipawns(0), Vec::new());
    let solution = super::Solver::new(&game, &limits, &control, Rules::default(), 0).solve(no_search);
    assert_eq!((solution.line.len(), solution.is_shortest), (7, true));
    solution.line.iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(!game.position().has_legal_move());
}
