//! Searches a position in the background, and prints each line as it is found.
//!
//! `cargo run --release --example best_move -- startpos moves h2e2`

use std::error::Error;
use std::time::Duration;

use hanxin::{Engine, Game, Limits, Notation};

fn main() -> Result<(), Box<dyn Error>> {
    let line = Vec::from_iter(std::env::args().skip(1)).join(" ");
    let game: Game = if line.is_empty() { Game::default() } else { line.parse()? };
    let search = Engine::new().start(game.clone(), Limits::move_time(Duration::from_secs(1)))?;
    for line in search.progress() {
        let moves = Notation::Chinese.write_line(game.position(), line.pv).join(" ");
        println!("depth {:2}  {}  {moves}", line.depth, line.score);
    }
    let (_engine, lines) = search.wait();
    println!("best move: {}", lines[0].best_move().ok_or("there is no legal move")?);
    Ok(())
}
