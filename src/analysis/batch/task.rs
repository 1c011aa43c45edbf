//! What is asked of each position, and the rows that answer it.

use super::mates::Problem;
use super::query::Query;
use super::row::{Field, Row};
use crate::analysis::cells::Value;
use crate::analysis::engines::Thinker;
use crate::analysis::{At, EngineConfig};
use crate::board::{Move, Position};
use crate::records::Notation;
use crate::rules::Game;
use crate::search::{Info, Limits, Score};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// This many of the best moves.
    BestMoves(usize),
    Mate,
    /// A mate, and a verdict on the given solution.
    Verdict,
}

#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) goal: Goal,
    pub(crate) at: At,
    pub(crate) limits: Limits,
    pub(crate) notation: Notation,
    pub(crate) engines: EngineConfig,
}

impl Task {
    pub(super) fn fields(&self) -> Vec<Field> {
        use Field::*;
        let mut fields = vec![Line, Id, Fen, Bm, Found, BestMove, Mate, Nodes, Pv, Error, File, Game];
        fields.extend(match self.goal {
            Goal::BestMoves(_) => &[MultiPv, Cp, Win, Draw, Loss, Depth][..],
            Goal::Mate => &[Shortest, ShortestByChecks, Status],
            Goal::Verdict => &[Shortest, ShortestByChecks, Status, Sound, Shorter, Duals, AllDuals, Remark],
        });
        fields.extend(if self.at == At::Each { &[Ply, Played][..] } else { &[] });
        fields.extend(self.engines.tablebase.as_ref().map(|_| Tablebase));
        fields.sort();
        fields
    }

    /// A puzzle that is saved with its solution expects that solution's first move.
    pub(super) fn expected(&self, query: &Query) -> Vec<Move> {
        let is_puzzle = self.at != At::Each && !matches!(self.goal, Goal::BestMoves(_));
        match query.entry.best_moves_at(query.ply) {
            [] if is_puzzle => query.later_moves().take(1).collect(),
            moves => moves.to_vec(),
        }
    }

    pub(super) fn warning(&self, query: &Query) -> Option<String> {
        let is_solved =
            self.goal == Goal::Mate && self.at == At::End && query.ply > 0 && !query.game().position().has_legal_move();
        let (file, line) = (query.entry.file(), query.entry.line());
        is_solved.then(|| {
            format!("{file}:{line}: the moves end in mate; for a puzzle saved with its solution, add --at start")
        })
    }

    /// The rows of an answer, with the fields that take no search.
    pub(super) fn blank_rows(&self, query: &Query, position: &Position) -> Vec<Row> {
        let (entry, write) = (&query.entry, |mv: Move| self.notation.write(position, mv));
        let mut row = Row::at(entry.file(), entry.number(), entry.line());
        row.set(Field::Fen, Value::Text(position.to_string()));
        row.set(Field::Ply, Value::count(query.ply));
        row.set(Field::Played, Value::text(query.later_moves().next().map(write)));
        if let Some(id) = entry.id() {
            row.set(Field::Id, Value::Text(id.to_owned()));
        }
        if let expected @ [_, ..] = &self.expected(query)[..] {
            row.set(Field::Bm, Value::Moves(expected.iter().copied().map(write).collect()));
        }
        let count = match self.goal {
            Goal::BestMoves(lines @ 2..) => position.legal_list().len().clamp(1, lines),
            _ => 1,
        };
        let mut rows = vec![row; count];
        rows.iter_mut().zip(1..).for_each(|(row, place)| row.set(Field::MultiPv, Value::Number(place)));
        rows
    }

    pub(super) fn answer(&self, thinker: &mut Thinker, query: &Query) -> Vec<Row> {
        let (game, expected) = (query.game(), self.expected(query));
        let mut rows = self.blank_rows(query, game.position());
        if let Goal::BestMoves(lines) = self.goal {
            self.analyse(thinker, (&game, &expected), lines, &mut rows);
            return rows;
        }
        let mut problem =
            Problem { engine: &mut thinker.engine, game: &game, limits: &self.limits, notation: self.notation };
        let solution = problem.solve(&expected, &mut rows[0]);
        if self.goal == Goal::Verdict {
            problem.verify(&Vec::from_iter(query.later_moves()), &solution, &mut rows[0]);
        }
        rows
    }

    fn analyse(&self, thinker: &mut Thinker, (game, expected): (&Game, &[Move]), lines: usize, rows: &mut [Row]) {
        thinker.engine.set_multipv(lines);
        thinker.engine.start_afresh(&self.limits);
        thinker.other.iter_mut().for_each(|other| other.new_game());
        let (mut infos, failure) = match thinker.search(game, &self.limits) {
            Ok(infos) => (infos, "the engine gave too few lines; it may have no MultiPV".to_owned()),
            Err(failure) => (Vec::new(), failure),
        };
        let is_expected = |info: &Info| info.best_move().is_some_and(|mv| expected.contains(&mv));
        let mut is_as_good = false;
        if let [best @ Info { score: Score::Mate(1..), .. }, others @ ..] = &mut infos[..]
            && !expected.is_empty()
            && !is_expected(best)
            && let Ok([rival, ..]) =
                thinker.search(game, &Limits { only: expected.to_vec(), ..self.limits.clone() }).as_deref()
        {
            // Of mates that are as short, any is right.
            is_as_good = rival.score >= best.score;
            if is_as_good && others.is_empty() {
                *best = Info { nodes: best.nodes + rival.nodes, ..rival.clone() };
            }
        }
        for (place, row) in rows.iter_mut().enumerate() {
            let Some(info) = infos.get(place) else {
                row.set(Field::Error, Value::Text(failure.clone()));
                continue;
            };
            row.set_line(self.notation.write_line(game.position(), info.pv.iter().copied()));
            if !expected.is_empty() {
                row.set(Field::Found, Value::Flag(is_expected(info) || place == 0 && is_as_good));
            }
            set_score(row, game.position(), info);
        }
    }
}

fn set_score(row: &mut Row, position: &Position, info: &Info) {
    row.mark_tablebase(info.is_from_tablebase);
    match info.score {
        Score::Centipawns(centipawns) => row.set(Field::Cp, Value::count(centipawns)),
        Score::Mate(moves) => row.set(Field::Mate, Value::count(moves)),
    }
    for (field, chance) in [Field::Win, Field::Draw, Field::Loss].into_iter().zip(info.wdl(position)) {
        row.set(field, Value::count(chance));
    }
    row.set(Field::Depth, Value::count(info.depth));
    row.set(Field::Nodes, Value::count(info.nodes));
}
