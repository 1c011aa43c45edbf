use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::score::{INFINITY, MATE, RULE_WIN};
use super::shared::Shared;
use super::time_management::TimeManager;
use super::tt::Entry;
use super::worker::{Role, Worker};
use super::*;
use crate::board::testing::{random_position, seeded};
use crate::board::{Move, Position};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::platform::cpu::Portable;
use crate::rules::{Game, Outcome, Rules};

fn engine() -> Engine {
    Engine::with_hash(2).unwrap()
}

fn best(line: &str, limits: &Limits) -> Info {
    engine().search(&line.parse().unwrap(), limits).swap_remove(0)
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// Every move to the depth, with no window, and the engine's quiescence at the leaves.
fn minimax(worker: &mut Worker, ply: usize, depth: u32) -> i32 {
    if depth == 0 {
        return worker.quiesce(Portable, ply, (-INFINITY, INFINITY), true);
    }
    if ply > 0
        && let Err(score) = worker.ruling(ply)
    {
        return score;
    }
    let scores = worker.position().legal_moves().into_iter().map(|mv| {
        worker.play(ply, mv);
        let score = -minimax(worker, ply + 1, depth - 1);
        worker.take_back();
        score
    });
    scores.max().unwrap_or(ply as i32 - MATE)
}

fn assert_exact(game: &Game, depth: u32) {
    let settings = Settings { pruning: Pruning::None, ..Settings::default() };
    let (limits, control, tt) = (Limits::depth(depth), Control::new(), TranspositionTable::new(1 << 16).unwrap());
    let (shared, mut data) =
        (Shared::new(game, &limits, &settings, &control, &tt), ThreadData::new(Network::embedded()));
    let mut worker = Worker::new(&shared, data.as_mut().unwrap(), Role::Leader(&control, &[]));
    worker.accumulators.reset();
    let mut engine = engine();
    engine.set_pruning(Pruning::None);
    assert_eq!(engine.search(game, &limits)[0].score, Score::of(minimax(&mut worker, 0, depth)), "{game}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn without_pruning_the_score_is_that_of_minimax(position in random_position()) {
        prop_assume!(position.has_legal_move());
        let depth = if position.placements().count() < 18 { 3 } else { 2 };
        assert_exact(&Game::new(position), depth);
    }

    #[test]
    fn every_line_is_legal_and_the_lines_are_in_order(position in random_position(), threads in 1..4_usize) {
        let (mut engine, game) = (engine(), Game::new(position));
        engine.set_multipv(3);
        engine.set_threads(threads).unwrap();
        let lines = engine.search_with(&game, &Limits::depth(6), &Control::new(), |info| {
            let mut position = game.position().clone();
            info.pv.iter().for_each(|&mv| position.play(mv).unwrap());
        });
        prop_assert_eq!(lines.len(), game.position().legal_moves().len().clamp(1, 3));
        prop_assert!(lines.is_sorted_by(|a, b| a.score.number() >= b.score.number() && a.pv[0] != b.pv[0]));
    }

    #[test]
    fn a_move_never_takes_more_than_the_clock_has(time in 0..100_000_u64, increment in 0..10_000_u64, moves in 0..50_u32) {
        let clock = Clock::new(Duration::from_millis(time), Duration::from_millis(increment));
        let overhead = Duration::from_millis(10);
        let time_manager = TimeManager::new(&Limits::clock(Clock { moves_to_go: Some(moves), ..clock }), overhead);
        prop_assert!(time_manager.soft <= time_manager.hard && time_manager.hard.unwrap() <= clock.time.saturating_sub(overhead));
    }
}

#[test]
fn without_pruning_repetitions_and_the_move_limit_are_scored_as_by_minimax() {
    assert_exact(&"3k5/9/9/4P4/9/9/9/9/9/4K4 w".parse().unwrap(), 8);
    assert_exact(&"4k4/4a4/9/9/2N6/9/9/9/9/3K5 w - - 115 90".parse().unwrap(), 6);
    assert_exact(&"5k3/9/9/9/R8/9/9/6r2/3p1r3/4K4 w moves a5a9 f9f8 a9a8 f8f9 a8a9 f9f8".parse().unwrap(), 4);
}

#[test]
fn one_thread_is_deterministic_once_it_has_forgotten() {
    let (mut used, game) = (engine(), Game::default());
    used.search(&"startpos moves h2e2".parse().unwrap(), &Limits::depth(8));
    used.new_game();
    let limits = Limits::nodes(20_000);
    let (first, second) = (used.search(&game, &limits).remove(0), engine().search(&game, &limits).remove(0));
    assert_eq!(first, Info { time: first.time, ..second });
    assert!((20_000..20_020).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn the_moves_are_those_that_the_limits_allow() {
    let takes_chariot = "4k4/9/9/9/1r7/9/2N6/4B4/9/5K3 w";
    assert_eq!(best(takes_chariot, &Limits::depth(4)).pv[0], mv("c3b5"));
    assert_ne!(best(takes_chariot, &Limits { banned: vec![mv("c3b5")], ..Limits::depth(4) }).pv[0], mv("c3b5"));
    assert_eq!(best(takes_chariot, &Limits { only: vec![mv("f0f1")], ..Limits::depth(4) }).pv[0], mv("f0f1"));
    let banned = Position::start().legal_moves();
    assert_eq!(best("startpos", &Limits { banned, ..Limits::depth(4) }).best_move(), None);
}

#[test]
fn a_search_that_is_stopped_before_it_starts_still_has_a_move() {
    let control = Control::new();
    control.stop();
    let lines = engine().search_with(&Game::default(), &Limits::default(), &control, |_| {});
    assert!(Position::start().is_legal(lines[0].pv[0]));
}

#[test]
fn it_takes_the_shortest_mate_and_the_longest_defence() {
    let line = best("3aka3/9/4b4/9/9/9/9/RR7/9/5K3 w", &Limits::depth(16));
    assert_eq!((line.score, line.pv.len(), line.depth), (Score::Mate(4), 7, 16));
    let defence = best(&format!("3aka3/9/4b4/9/9/9/9/RR7/9/5K3 w moves {}", line.pv[0]), &Limits::depth(16));
    assert_eq!(defence.score, Score::Mate(-3));
}

#[test]
fn a_mate_that_looks_like_a_sacrifice_is_not_pruned() {
    // The chariot takes on f9, where the advisor is pinned and the king would face its own kind.
    let line = "1nb1kab1r/4aR3/1c2c3n/2p1C1p1p/p8/9/P1P1P1P1P/4C4/3rA4/RNBA1KBN1 b";
    for depth in 2..8 {
        assert_eq!(best(line, &Limits { only: vec![mv("i9h9")], ..Limits::depth(depth) }).score, Score::Mate(-1));
    }
}

#[test]
fn a_quiet_threat_of_mate_is_seen_by_a_side_that_looks_lost() {
    // The cannon leaves the king's file, to double on the back rank.
    let line = best("1rba1Rb2/4k4/9/p1p1C4/6R2/2P6/P3c3r/B3B3p/4A4/1c2KA3 b", &Limits::nodes(300_000));
    assert!(line.pv[0] == mv("e3c3") && line.score.number() > 0, "{line:?}");
}

#[test]
fn several_lines_that_are_cut_short_have_one_depth_and_are_in_order() {
    let mut engine = engine();
    engine.set_multipv(4);
    for nodes in (1_000..20_000).step_by(1_700) {
        let lines = engine.search(&Game::default(), &Limits::nodes(nodes));
        assert!(lines.is_sorted_by(|a, b| a.score.number() >= b.score.number() && a.depth == b.depth), "{nodes}");
    }
}

#[test]
fn a_settled_mate_is_not_reported_at_every_depth() {
    let (game, mut depths) = ("4k4/1R7/9/9/9/9/9/9/R8/3K5 w".parse().unwrap(), Vec::new());
    engine().search_with(&game, &Limits::depth(200), &Control::new(), |info| depths.push(info.depth));
    assert!(depths.len() < 12 && depths.last() == Some(&200), "{depths:?}");
}

#[test]
fn it_plays_on_past_the_move_limit_and_past_a_repetition() {
    assert_eq!(best("3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 117 90", &Limits::depth(12)).score, Score::Centipawns(0));
    assert_eq!(best("3k5/9/9/4P4/9/9/9/9/9/4K4 w - - 130 90", &Limits::depth(12)).score, Score::Mate(3));
    let repeated = format!("3k5/9/9/4P4/9/9/9/9/9/4K4 w moves {}", "e0f0 d9d8 f0e0 d8d9 ".repeat(3));
    assert_eq!(best(&repeated, &Limits::depth(12)).score, Score::Mate(3));
}

/// Red is a chariot down, and can chase the cannon for ever.
const CHASE: &str = "2rak1b1r/4a4/9/7c1/9/9/9/8R/4A4/3AK4 w moves i2h2 h6g6 h2g2 g6h6 g2h2 h6g6 h2g2 g6h6";

#[test]
fn it_does_not_forfeit_by_a_repetition_that_began_in_the_game() {
    let mut game: Game = CHASE.parse().unwrap();
    let forfeit = best(CHASE, &Limits { only: vec![mv("g2h2")], ..Limits::depth(4) });
    assert_eq!(forfeit.score, Score::Centipawns(1 - RULE_WIN));
    game.play(best(CHASE, &Limits::depth(6)).pv[0]).unwrap();
    assert_eq!(game.verdict(Rules::default()), None);
}

/// Red is mated as soon as the checks stop.
const CHECKS: &str = "5k3/9/9/9/R8/9/9/6r2/3p1r3/4K4 w moves a5a9 f9f8 a9a8 f8f9 a8a9 f9f8 a9a8 f8f9";

#[test]
fn a_win_by_rule_is_no_mate() {
    assert_eq!(best(&CHECKS[..CHECKS.len() - 5], &Limits::depth(8)).score, Score::Centipawns(RULE_WIN - 2));
}

#[test]
fn it_would_rather_be_mated_than_forfeit() {
    assert_ne!(best(CHECKS, &Limits::depth(8)).pv[0], mv("a8a9"));
    // Here it is Black's reply that would bring a position about for the third time.
    let line = "5k3/R8/9/9/9/9/9/6r2/3p1r3/4K4 w moves a8a9 f9f8 a9a8 f8f9 a8a9 f9f8";
    assert_ne!(best(line, &Limits::depth(8)).pv[0], mv("a9a8"));
}

#[test]
fn a_lost_game_is_steered_into_a_legal_repetition() {
    let line = "3k5/9/9/9/9/r8/9/9/4A4/4K4 b moves a4a5 e0f0 a5a4 f0e0 a4a5 e0f0 a5a4";
    let mut game: Game = line.parse().unwrap();
    game.play(best(line, &Limits::depth(8)).pv[0]).unwrap();
    assert_eq!(game.verdict(Rules::default()).unwrap().outcome, Outcome::Draw);
}

#[test]
fn a_repetition_is_scorned_only_on_the_clock_and_with_pieces_to_play_on_with() {
    let clock = Some(Clock::new(Duration::from_secs(1000), Duration::ZERO));
    let score = |start: &str, cycle: &str, clock: Option<Clock>| {
        let moves = format!("{cycle} {cycle}");
        let (played, last) = moves.rsplit_once(' ').unwrap();
        best(&format!("{start} moves {played}"), &Limits { only: vec![mv(last)], clock, ..Limits::depth(4) }).score
    };
    assert_eq!(score("startpos", "h0g2 h9g7 g2h0 g7h9", clock), Score::Centipawns(-Settings::DEFAULT_CONTEMPT));
    assert_eq!(score("startpos", "h0g2 h9g7 g2h0 g7h9", None), Score::Centipawns(0));
    assert_eq!(score("3k4r/9/9/9/9/9/9/9/9/R3K4 w", "a0a1 i9i8 a1a0 i8i9", clock), Score::Centipawns(0));
}

fn on_the_clock(depth: u32) -> Limits {
    Limits { clock: Some(Clock::new(Duration::from_secs(100_000), Duration::ZERO)), ..Limits::depth(depth) }
}

#[test]
fn contempt_counts_against_a_trade_and_is_not_shown_in_other_scores() {
    let game: Game = "r1bakab2/9/1cn3nc1/p1p1p1p1p/7r1/7R1/P1P1P1P1P/1CN3N1C/9/R1BAKAB2 w".parse().unwrap();
    let change = |text: &str| {
        let [plain, scornful] = [0, 160].map(|contempt| {
            let mut engine = engine();
            engine.set_contempt(contempt);
            engine.search(&game, &Limits { only: vec![mv(text)], ..on_the_clock(1) })[0].score.number()
        });
        scornful - plain
    };
    assert_eq!(change("h4d4"), 0);
    assert_eq!(change("h4h5"), -20, "a chariot is an eighth of the play");
}

#[test]
fn a_game_on_the_clock_leaves_no_contempt_in_the_other_sides_scores_or_in_analysis() {
    let (mut engine, mut game) = (engine(), Game::default());
    engine.set_contempt(200);
    let line = engine.search(&game, &on_the_clock(12)).swap_remove(0);
    game.play(line.pv[0]).unwrap();
    assert!(engine.table().best_move(&game).is_some());
    for limits in [on_the_clock(3), Limits::depth(3)] {
        let score = engine.search(&game, &limits)[0].score;
        assert!((score.number() + line.score.number()).abs() < 80, "{score:?} after {:?}", line.score);
    }
}

#[test]
fn a_score_that_depends_on_the_path_stays_out_of_the_table() {
    let game: Game = "3k5/9/9/4P4/9/9/9/9/9/4K4 w moves e0e1 d9d8 e1e0 d8d9 e0e1 d9d8".parse().unwrap();
    let (limits, tt) =
        (Limits { only: vec![mv("e1e0")], ..Limits::depth(8) }, Arc::new(TranspositionTable::new(1 << 16).unwrap()));
    let thread_data = (&mut ThreadData::new(Network::embedded()).unwrap(), &mut [][..]);
    let lines = search((&game, &limits, &Control::new()), &Settings::default(), &tt, thread_data, None);
    assert_eq!((lines[0].score, &lines[0].pv[..]), (Score::Centipawns(0), &[mv("e1e0"), mv("d8d9")][..]));
    let mut after = game.position().clone();
    after.make(mv("e1e0"));
    let entry = tt.probe(after.key()).0.unwrap();
    assert_eq!((entry.mv, entry.bound), (mv("d8d9"), 0));
}

#[test]
fn the_table_gives_back_what_it_was_given() {
    let tt = TranspositionTable::new(1 << 10).unwrap();
    let entry = Entry { mv: mv("h2e2"), score: -31_990, eval: -5, depth: 245, bound: Bound::Upper as u8, was_pv: true };
    tt.probe(77).1.store(entry);
    assert_eq!((tt.probe(77).0, tt.probe(78).0), (Some(entry), None));
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let chances = |score: Score| score.wdl(&Position::start());
    let [win, draw, loss] = chances(Score::Centipawns(80));
    assert!(win > loss && win + draw + loss == 1000);
    assert_eq!(chances(Score::Centipawns(-80)), [loss, draw, win]);
    assert_eq!((chances(Score::Mate(9)), chances(Score::Mate(0))), ([1000, 0, 0], [0, 0, 1000]));
}

#[test]
fn an_ordinary_search_announces_a_long_mate_by_checks_and_keeps_to_its_nodes_and_its_moves() {
    let fen = "3ak1b2/CRP1a4/3Rb2C1/2n1NN1P1/8c/9/9/2r6/4p2r1/3K5 w";
    let found = best(fen, &Limits::nodes(20_000));
    let mut game: Game = fen.parse().unwrap();
    found.pv.iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(!game.position().has_legal_move() && found.nodes < 20_100, "{found:?}");
    assert_eq!(found.score, Score::Mate(found.pv.len().div_ceil(2) as i32));
    let other = best(fen, &Limits { banned: vec![found.pv[0]], ..Limits::nodes(20_000) });
    assert_ne!(other.pv[0], found.pv[0]);
}

#[test]
fn a_score_that_keeps_failing_high_ends_in_its_mate() {
    let control = Control::new();
    let game = "1rbP1a3/2N1k4/4b1n2/p3p3p/7P1/2C5P/P3P4/B1N1C4/4Ar3/3RKAB1c b".parse().unwrap();
    let stop_at_mate = |line: &Info| {
        if line.score > Score::Mate(99) {
            control.stop()
        }
    };
    let lines = Engine::new().search_with(&game, &Limits::nodes(1_000_000), &control, stop_at_mate);
    assert!(lines[0].score > Score::Mate(9), "{:?}", lines[0]);
}
