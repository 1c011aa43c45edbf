//! What is asked of each position, and the rows that answer it.

use super::row::{Field, Row, Value};
use crate::analysis::EngineConfig;
use crate::board::{Move, Position};
use crate::engine::Engine;
use crate::records::{Entry, Notation};
use crate::search::{Info, Limits, Score};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// This many of the best moves.
    BestMoves(usize),
    Mate,
}

#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) goal: Goal,
    pub(crate) limits: Limits,
    pub(crate) notation: Notation,
    pub(crate) engines: EngineConfig,
}

impl Task {
    pub(super) fn fields(&self) -> Vec<Field> {
        use Field::*;
        let mut fields = match self.goal {
            Goal::BestMoves(_) => {
                vec![Line, MultiPv, Id, Fen, Bm, Found, BestMove, Cp, Mate, Win, Draw, Loss, Depth, Nodes, Pv, Error]
            }
            Goal::Mate => vec![Line, Id, Fen, Bm, Found, BestMove, Mate, Shortest, ShortestByChecks, Nodes, Pv, Error],
        };
        // Without tables a file keeps the columns that it has always had.
        fields.extend(self.engines.tablebase.as_ref().map(|_| Tablebase));
        fields
    }

    /// The rows of an entry's answer, with the fields that take no search. `position` is the entry's last.
    pub(super) fn blank_rows(&self, entry: &Entry, position: &Position) -> Vec<Row> {
        let mut row = Row::default();
        row.set(Field::Line, Value::count(entry.line()));
        row.set(Field::Fen, Value::Text(position.to_string()));
        if let Some(id) = entry.id() {
            row.set(Field::Id, Value::Text(id.to_owned()));
        }
        if !entry.best_moves().is_empty() {
            let moves = entry.best_moves().iter().map(|&mv| self.notation.write(position, mv));
            row.set(Field::Bm, Value::Moves(moves.collect()));
        }
        let count = match self.goal {
            Goal::BestMoves(lines @ 2..) => position.legal_list().len().clamp(1, lines),
            _ => 1,
        };
        let mut rows = vec![row; count];
        rows.iter_mut().zip(1..).for_each(|(row, place)| row.set(Field::MultiPv, Value::Number(place)));
        rows
    }

    pub(super) fn answer(&self, engine: &mut Engine, entry: &Entry) -> Vec<Row> {
        let game = entry.game();
        let position = game.position();
        let mut rows = self.blank_rows(entry, position);
        match self.goal {
            Goal::BestMoves(lines) => {
                engine.set_multipv(lines);
                engine.start_afresh(&self.limits);
                for (row, info) in rows.iter_mut().zip(engine.search(&game, &self.limits)) {
                    self.set_moves(row, entry, position, &info.pv);
                    set_score(row, position, &info);
                    row.set(Field::Depth, Value::count(info.depth));
                    row.set(Field::Nodes, Value::count(info.nodes));
                }
            }
            Goal::Mate => {
                let (solution, row) = (engine.solve(&game, &self.limits), &mut rows[0]);
                let if_solved = |value| if solution.line.is_empty() { Value::Null } else { value };
                self.set_moves(row, entry, position, &solution.line);
                row.set(Field::Mate, if_solved(Value::count(solution.line.len().div_ceil(2))));
                row.set(Field::Shortest, if_solved(Value::Flag(solution.is_shortest)));
                row.set(Field::ShortestByChecks, if_solved(Value::Flag(solution.is_shortest_by_checks)));
                row.set(Field::Nodes, Value::count(solution.nodes));
                mark_tablebase(row, solution.is_from_tablebase);
            }
        }
        rows
    }

    fn set_moves(&self, row: &mut Row, entry: &Entry, position: &Position, line: &[Move]) {
        let texts = self.notation.write_line(position, line.iter().copied());
        row.set(Field::BestMove, texts.first().cloned().map_or(Value::Null, Value::Text));
        row.set(Field::Pv, Value::Moves(texts));
        if !entry.best_moves().is_empty() {
            row.set(Field::Found, Value::Flag(line.first().is_some_and(|mv| entry.best_moves().contains(mv))));
        }
    }
}

fn mark_tablebase(row: &mut Row, is_from_tablebase: bool) {
    if is_from_tablebase {
        row.set(Field::Tablebase, Value::Flag(true));
    }
}

fn set_score(row: &mut Row, position: &Position, info: &Info) {
    mark_tablebase(row, info.is_from_tablebase);
    match info.score {
        Score::Centipawns(centipawns) => row.set(Field::Cp, Value::count(centipawns)),
        Score::Mate(moves) => row.set(Field::Mate, Value::count(moves)),
    }
    for (field, chance) in [Field::Win, Field::Draw, Field::Loss].into_iter().zip(info.wdl(position)) {
        row.set(field, Value::count(chance));
    }
}
