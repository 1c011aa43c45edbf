//! Reviews each game of a file in any format, and lists its mistakes.
//!
//! `cargo run --release --example find_mistakes -- tests/fixtures/analysis/blunder.pgn`

use std::error::Error;

use hanxin::{Engine, Limits, Notation, Reader, Review};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new();
    for entry in Reader::open(std::env::args_os().nth(1).ok_or("name a file of games")?)? {
        let review = Review::new(&mut engine, entry?.into_record(), &Limits::nodes(50_000));
        let mut position = review.record().start().clone();
        for (mv, judgement) in review.record().moves().zip(review.judgements()) {
            if let (Some(mark), Some(&[better, ..])) = (judgement.mark(), judgement.better()) {
                let [played, better] = [mv, better].map(|mv| Notation::Wxf.write(&position, mv));
                println!("{}. {played}: {mark:?}, better was {better}", position.move_number());
            }
            position.play(mv)?;
        }
    }
    Ok(())
}
