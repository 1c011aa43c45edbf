//! The rows of `solve`.

use super::row::{Field, Row};
use crate::analysis::cells::Value;
use crate::board::Move;
use crate::engine::Engine;
use crate::records::Notation;
use crate::rules::Game;
use crate::search::{Limits, Score, Solution, Soundness, Verification};

pub(super) struct Problem<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) notation: Notation,
}

impl Problem<'_> {
    /// Of mates that are as short, it gives one that starts with an `expected` move.
    pub(super) fn solve(&mut self, expected: &[Move], row: &mut Row) -> Solution {
        let mut solution = self.engine.solve(self.game, self.limits);
        if solution.line.first().is_some_and(|mv| !expected.contains(mv))
            && let Some(line) = expected.iter().find_map(|&mv| self.mate_by(mv, &solution))
        {
            solution.line = line;
        }
        let if_solved = |value| if solution.line.is_empty() { Value::Null } else { value };
        row.set_line(self.notation.write_line(self.game.position(), solution.line.iter().copied()));
        if !expected.is_empty() {
            row.set(Field::Found, Value::Flag(solution.line.first().is_some_and(|mv| expected.contains(mv))));
        }
        row.set(Field::Mate, if_solved(Value::count(solution.line.len().div_ceil(2))));
        row.set(Field::Shortest, if_solved(Value::Flag(solution.is_shortest)));
        row.set(Field::ShortestByChecks, if_solved(Value::Flag(solution.is_shortest_by_checks)));
        row.set(Field::Nodes, Value::count(solution.nodes));
        row.mark_tablebase(solution.is_from_tablebase);
        let status = match solution {
            _ if !solution.line.is_empty() => "mate",
            Solution { has_no_mate: true, .. } => "no-mate",
            Solution { has_no_mate_by_checks: true, .. } => "no-mate-by-checks",
            _ => "not-found",
        };
        row.set(Field::Status, Value::text(Some(status)));
        solution
    }

    fn mate_by(&mut self, mv: Move, best: &Solution) -> Option<Vec<Move>> {
        let plies = best.line.len();
        if !best.is_from_tablebase {
            return self.engine.with_solver(self.game, self.limits, |solver| solver.mate_by(mv, plies));
        }
        let found = self.engine.search(self.game, &Limits { only: vec![mv], ..Limits::depth(1) }).swap_remove(0);
        (found.score == Score::Mate(plies.div_ceil(2) as i32) && found.pv.len() == plies).then_some(found.pv)
    }

    /// With no solution `given`, it looks for duals in the one that was found.
    pub(super) fn verify(&mut self, given: &[Move], found: &Solution, row: &mut Row) {
        let line = if given.is_empty() { &found.line } else { given };
        if line.is_empty() {
            return row.set(Field::Remark, Value::text(Some("no solution is given, and none was found")));
        }
        let Verification { soundness, duals, has_all_duals } =
            self.engine.with_solver(self.game, self.limits, |it| it.verify(line));
        let is_sound = match soundness {
            Soundness::Sound => Some(true),
            Soundness::NoMate | Soundness::Refuted(..) => Some(false),
            Soundness::NotByChecks(_) | Soundness::Unproved => None,
        };
        let is_shorter = (1..line.len()).contains(&found.line.len());
        let has_shorter = (is_shorter || found.is_shortest || found.has_no_mate).then_some(is_shorter);
        let duals = Vec::from_iter(duals.into_iter().map(|(index, mv)| self.numbered(&line[..index], mv)));

        let mut remarks = vec![self.remark(&soundness, line)];
        remarks.extend(
            is_shorter
                .then(|| format!("{} mates in {}", self.numbered(&[], found.line[0]), found.line.len().div_ceil(2))),
        );
        remarks.extend((!duals.is_empty()).then(|| format!("also mating: {}", duals.join(" "))));
        row.set(Field::Sound, is_sound.map_or(Value::Null, Value::Flag));
        row.set(Field::Shorter, has_shorter.map_or(Value::Null, Value::Flag));
        row.set(Field::Duals, Value::Moves(duals));
        row.set(Field::AllDuals, Value::Flag(has_all_duals));
        row.set(Field::Remark, Value::Text(remarks.join("; ")));
    }

    fn remark(&self, soundness: &Soundness, line: &[Move]) -> String {
        let after = |index: usize| self.numbered(&line[..index], line[index]);
        let left = |index: usize| (line.len() - index) / 2;
        match *soundness {
            Soundness::Sound => "the solution is sound".to_owned(),
            Soundness::NoMate => "the solution does not end in mate".to_owned(),
            Soundness::Refuted(index, defence) => {
                let defence = defence.map(|mv| format!(" {}", self.numbered(&line[..=index], mv))).unwrap_or_default();
                format!("after {}{defence} there is no mate in {}", after(index), left(index))
            }
            Soundness::NotByChecks(index) => {
                format!("after {} there is no mate by checks in {}, and no other was found", after(index), left(index))
            }
            Soundness::Unproved => "the solution was neither proved nor refuted within the limits".to_owned(),
        }
    }

    /// `2.g8g9` or `2...d9e9`, counted from the puzzle's start.
    fn numbered(&self, before: &[Move], mv: Move) -> String {
        let text = self
            .notation
            .write_line(self.game.position(), before.iter().copied().chain([mv]))
            .pop()
            .unwrap_or_default();
        format!("{}{}{text}", before.len() / 2 + 1, if before.len().is_multiple_of(2) { "." } else { "..." })
    }
}
