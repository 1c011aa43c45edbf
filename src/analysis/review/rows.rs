//! A review as a row for each move.

use super::Review;
use super::judgement::Line;
use crate::analysis::cells::{Cells, RowFormat, Value};
use crate::records::Notation;
use crate::search::Score;

pub(super) const COLUMNS: &str = "file game id ply number side player fen move cp mate expected loss mark better better_cp better_mate pv tablebase error";

/// `origin` says which game it is.
pub(super) fn rows(review: &Review, origin: &Cells, format: RowFormat, notation: Notation) -> String {
    let (mut position, mut text) = (review.record.start().clone(), String::new());
    let score = |line: &Line, [cp, mate]: [&'static str; 2]| match line.score {
        Score::Centipawns(centipawns) => (cp, Value::count(centipawns)),
        Score::Mate(moves) => (mate, Value::count(moves)),
    };
    for (ply, (mv, judgement)) in review.record.moves().zip(&review.judgements).enumerate() {
        let (side, mut cells) = (position.side_to_move().to_string(), origin.clone());
        cells.extend([
            ("ply", Value::count(ply)),
            ("number", Value::count(position.move_number())),
            ("player", Value::text(review.record.tag(&side))),
            ("side", Value::Text(side)),
            ("fen", Value::text(Some(&position))),
            ("move", Value::Text(notation.write(&position, mv))),
            score(&judgement.played, ["cp", "mate"]),
            ("expected", Value::count(judgement.played.expected)),
            ("loss", Value::count(judgement.loss())),
            ("mark", Value::text(judgement.mark())),
        ]);
        cells.extend(judgement.played.is_from_tablebase.then_some(("tablebase", Value::Flag(true))));
        if let Some(better) = &judgement.better {
            let moves = notation.write_line(&position, better.moves.iter().copied());
            cells.extend([
                ("better", Value::text(moves.first())),
                score(better, ["better_cp", "better_mate"]),
                ("pv", Value::Moves(moves)),
            ]);
        }
        text += &format.line(COLUMNS, &cells);
        position.make(mv);
    }
    text
}
