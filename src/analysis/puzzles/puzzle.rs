//! A puzzle, as a row and as a game.

use std::sync::Arc;

use crate::analysis::cells::{RowFormat, Value, origin};
use crate::analysis::review::Language;
use crate::board::{Color, Move, Position};
use crate::records::{Entry, NodeId, Notation, Record};
use crate::rules::Outcome;
use crate::search::Score;

pub(super) const COLUMNS: &str = "id fen solution mate cp difficulty file game ply played red black error";

pub(super) struct Puzzle {
    pub(super) position: Position,
    /// It ends with the solver's move.
    pub(super) solution: Vec<Move>,
    pub(super) score: Score,
    /// From 1 to 5.
    pub(super) difficulty: u32,
    pub(super) source: Arc<Entry>,
    pub(super) ply: usize,
}

impl Puzzle {
    pub(super) fn row(&self, format: RowFormat, number: usize, notation: Notation) -> String {
        let (record, played) = (self.source.record(), self.source.record().moves().nth(self.ply));
        let mut cells = vec![
            ("id", Value::text(Some(number))),
            ("fen", Value::text(Some(&self.position))),
            ("solution", Value::Moves(notation.write_line(&self.position, self.solution.iter().copied()))),
            match self.score {
                Score::Mate(moves) => ("mate", Value::count(moves)),
                Score::Centipawns(centipawns) => ("cp", Value::count(centipawns)),
            },
            ("difficulty", Value::count(self.difficulty)),
            ("ply", Value::count(self.ply)),
            ("played", Value::text(played.map(|mv| notation.write(&self.position, mv)))),
        ];
        cells.extend(["red", "black"].map(|name| (name, Value::text(record.tag(name)))));
        cells.extend(origin(Ok(&self.source)));
        format.line(COLUMNS, &cells)
    }

    /// What the solver is asked to do.
    pub(super) fn goal(&self, language: Language) -> String {
        let is_red = self.position.side_to_move() == Color::Red;
        let sides = [["Black", "Red"], ["黑", "红"], ["黑", "紅"]][language as usize];
        match (language, self.score, sides[usize::from(is_red)]) {
            (Language::English, Score::Mate(moves), side) => format!("{side} mates in {moves}"),
            (Language::English, _, side) => format!("{side} to play and win"),
            (Language::Chinese, Score::Mate(moves), side) => format!("{side}先，{moves} 步杀"),
            (Language::Chinese, _, side) => format!("{side}先胜"),
            (Language::TraditionalChinese, Score::Mate(moves), side) => format!("{side}先，{moves} 步殺"),
            (Language::TraditionalChinese, _, side) => format!("{side}先勝"),
        }
    }

    pub(super) fn record(&self, number: usize, language: Language) -> anyhow::Result<Record> {
        let mut record = Record::new(self.position.clone());
        record.set_tag("Title", format!("{number}. {}", self.goal(language)));
        for name in ["Event", "Date", "Red", "Black"] {
            self.source.record().tag(name).into_iter().for_each(|value| record.set_tag(name, value));
        }
        record.add_comment(NodeId::ROOT, &format!("{} {}", self.goal(language), "★".repeat(self.difficulty as usize)));
        record.set_result(Some(Outcome::Win(self.position.side_to_move())));
        self.solution.iter().try_fold(NodeId::ROOT, |node, &mv| record.play(node, mv))?;
        Ok(record)
    }
}
