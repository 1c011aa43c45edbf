//! Has the engine play Red from the book against a beginner's level, and prints the game as PGN.
//!
//! `cargo run --release --example play_a_game`

use std::error::Error;

use hanxin::{Color, Engine, Game, Limits, Notation, Record, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut red, mut black, mut game) = (Engine::new(), Engine::new(), Game::default());
    black.set_level(Some(2));
    let verdict = loop {
        if let Some(verdict) = game.verdict(Rules::default()) {
            break verdict;
        }
        let engine = if game.position().side_to_move() == Color::Red { &mut red } else { &mut black };
        let mv = engine.book_move(&game).or_else(|| engine.search(&game, &Limits::nodes(20_000))[0].best_move());
        game.play(mv.ok_or("a game with no verdict has a move")?)?;
    };
    let mut record = Record::from(&game);
    record.set_result(Some(verdict.outcome));
    record.set_tag("Reason", verdict.reason.to_string());
    print!("{}", record.to_pgn(Notation::Chinese));
    Ok(())
}
