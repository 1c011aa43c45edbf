//! Work on many positions or games at once: batch analysis, game review and making books.

pub(crate) mod batch;
pub(crate) mod books;
mod crew;
pub(crate) mod review;

pub(crate) use crew::Crew;

use crate::search::Score;

/// A score as people read it: `+35`, `#3`, or `#-2` for being mated.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(0) => "0".to_owned(),
        Score::Centipawns(centipawns) => format!("{centipawns:+}"),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
