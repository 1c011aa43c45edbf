//! Move generation, evaluation and search, through the library. Run with `cargo bench`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use hanxin::{Engine, Game, Limits, Position};

const PHASES: [&str; 3] = ["opening", "middlegame", "ending"];

fn position(phase: &str) -> Position {
    match phase {
        "opening" => Ok(Position::start()),
        "middlegame" => "3akab2/1r7/2n1b2c1/p3p1R1p/2p6/1c3NP2/P1Pr4P/C1N1B3C/4A4/1R2KAB2 b".parse(),
        _ => "3aka3/9/4b4/3PN4/6b2/9/4p1c2/4B4/4A4/4K4 w".parse(),
    }
    .expect("the FEN is good")
}

#[divan::bench(args = PHASES)]
fn legal_moves(bencher: Bencher, phase: &str) {
    let position = position(phase);
    bencher.bench(|| black_box(&position).legal_moves());
}

#[divan::bench(args = PHASES)]
fn evaluation_from_nothing(bencher: Bencher, phase: &str) {
    let (engine, position) = (Engine::new(), position(phase));
    bencher.bench_local(|| engine.evaluate(black_box(&position)));
}

#[divan::bench(args = PHASES, sample_count = 10)]
fn search(bencher: Bencher, phase: &str) {
    const NODES: u64 = 200_000;
    let game = Game::new(position(phase));
    let fresh = || {
        let mut engine = Engine::with_hash(16).expect("there is memory");
        engine.new_game();
        engine
    };
    let bencher = bencher.counter(ItemsCount::new(NODES)).with_inputs(fresh);
    bencher.bench_local_refs(|engine| engine.search(&game, &Limits::nodes(NODES)));
}

fn main() {
    divan::main();
}
