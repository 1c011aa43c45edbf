//! Scores for people.

use crate::search::Score;

/// A score as people read it: `+35`, `#3`, or `#-2` for being mated.
pub(crate) fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(0) => "0".to_owned(),
        Score::Centipawns(centipawns) => format!("{centipawns:+}"),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
