use std::assert_matches;

use proptest::prelude::*;

use crate::board::testing::{random_position, seeded};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Info, Limits, Score};

fn limits(nodes: u64) -> Limits {
    Limits { soft_nodes: Some(nodes), is_best_first: true, ..Limits::default() }
}

fn engine() -> Engine {
    Engine::with_hash(1).unwrap()
}

fn search(engine: &mut Engine, game: &Game, nodes: u64) -> Info {
    engine.search(game, &limits(nodes)).swap_remove(0)
}

/// The lines of a game of so many plies, and the nodes that they took.
fn play(engine: &mut Engine, plies: usize, before_move: impl Fn(&mut Engine)) -> (Vec<(String, Score)>, u64) {
    let (mut game, mut lines, mut nodes) = ("startpos".parse::<Game>().unwrap(), Vec::new(), 0);
    for _ in 0..plies {
        before_move(engine);
        let line = search(engine, &game, 80);
        game.play(line.pv[0]).unwrap();
        lines.push((line.pv[0].to_string(), line.score));
        nodes += line.nodes;
    }
    (lines, nodes)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn it_plays_legal_moves_from_a_kept_tree_and_after_a_take_back(position in random_position(), nodes in 1..100_u64) {
        let (mut engine, mut game) = (engine(), Game::new(position));
        for ply in 1..=9 {
            let Some(mv) = search(&mut engine, &game, nodes).best_move() else { break };
            prop_assert!(game.play(mv).is_ok());
            if ply % 3 == 0 {
                (0..2).for_each(|_| _ = game.undo());
            }
        }
    }
}

#[test]
fn it_counts_the_moves_to_a_mate_for_both_sides() {
    let (mut engine, mut game) = (engine(), "4k4/9/9/9/9/9/9/9/R8/1R1K5 w".parse::<Game>().unwrap());
    let Score::Mate(moves @ 1..) = search(&mut engine, &game, 2_000).score else { panic!("no mate") };
    for left in (1..=moves).rev() {
        let line = search(&mut engine, &game, 2_000);
        assert!(line.score >= Score::Mate(left), "{game}");
        game.play(line.pv[0]).unwrap();
        let reply = search(&mut engine, &game, 2_000);
        let Some(mv) = reply.best_move() else { return };
        assert_matches!(reply.score, Score::Mate(..0), "{game}");
        game.play(mv).unwrap();
    }
    panic!("no mate in {moves}: {game}");
}

#[test]
fn it_takes_a_hanging_chariot() {
    let game = "startpos moves a0a1 a9a8 a1d1 a8d8".parse().unwrap();
    let line = search(&mut engine(), &game, 20);
    assert_eq!(line.pv[0].to_string(), "d1d8");
    assert!(line.score > Score::Centipawns(200));
}

#[test]
fn a_kept_tree_saves_nodes_and_a_new_game_drops_it() {
    let mut engine = engine();
    let (first, kept) = play(&mut engine, 30, |_| {});
    engine.new_game();
    assert_eq!(play(&mut engine, 30, |_| {}).0, first);
    assert!(kept < play(&mut engine, 30, Engine::new_game).1);
}

#[test]
fn a_position_that_comes_round_again_is_searched_anew() {
    let (mut engine, mut game) = (engine(), "startpos".parse::<Game>().unwrap());
    search(&mut engine, &game, 8_000);
    assert!(search(&mut engine, &game, 800).nodes < 200);
    for mv in ["b0c2", "b9c7", "c2b0", "c7b9"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    assert!(search(&mut engine, &game, 800).nodes >= 200);
}

#[test]
fn it_keeps_to_the_moves_that_it_is_given() {
    let only = vec!["e0e1".parse().unwrap()];
    let line =
        engine().search(&"startpos".parse().unwrap(), &Limits { only: only.clone(), ..limits(8) }).swap_remove(0);
    assert_eq!(line.pv[0], only[0]);
    assert!(line.score < Score::Centipawns(0));
}
