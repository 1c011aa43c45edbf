//! Best play from a position, by the tables.

use super::value::Value;
use super::{Tablebase, TablebaseError};
use crate::board::{Move, Position};
use crate::rules::Outcome;

/// Only tables that contradict each other could give a longer line.
const LONGEST_LINE: usize = 4_000;

/// What the tables say of a position, whatever moves led to it. [`Tablebase`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// With best play and no move limit. A draw may yet be decided by the rule of perpetual chase.
    pub outcome: Outcome,
    /// The shortest mate against the longest defence. For a draw it is one move that holds it.
    pub line: Vec<Move>,
    /// Whether the loser is lost only because it may not check for ever. The line then has it give up its checks
    /// rather than repeat a position, and need not be the shortest.
    pub by_perpetual_check: bool,
}

impl Tablebase {
    /// `None` if no table has the position, or one that its line needs is missing.
    #[doc(alias = "probe_dtm", alias = "probe_wdl")]
    pub fn probe(&self, position: &Position) -> Result<Option<Probe>, TablebaseError> {
        let Some(value) = self.value(position)? else { return Ok(None) };
        let (mut line, outcome) = (Vec::new(), value.outcome(position.side_to_move()));
        let is_whole = self.extend(&mut line, position, |plies| plies == 0 || value != Value::DRAW)?;
        Ok(is_whole.then_some(Probe { outcome, line, by_perpetual_check: value >= Value::BY_RULE }))
    }

    /// Adds best play from the end of a search's line, for as long as it can be read and `has_time`.
    pub(crate) fn complete(&self, line: &mut Vec<Move>, end: &Position, has_time: impl Fn() -> bool) {
        self.extend(line, end, |_| has_time()).map_err(|error| self.note::<()>(&error)).ok();
    }

    /// `goes_on` is told how many plies have been added. Returns false if a table is missing.
    fn extend(
        &self,
        line: &mut Vec<Move>,
        end: &Position,
        goes_on: impl Fn(usize) -> bool,
    ) -> Result<bool, TablebaseError> {
        let (mut end, mut keys) = (end.clone(), Vec::new());
        while keys.len() < LONGEST_LINE && goes_on(keys.len()) && end.has_legal_move() {
            keys.push(end.key());
            let Some(mv) = self.best_move(&end, &keys)? else { return Ok(false) };
            line.push(mv);
            end.make(mv);
        }
        Ok(true)
    }

    /// `keys` are those of the line so far. Of equal moves, a capture is best for the winner, since it restarts the move limit.
    fn best_move(&self, position: &Position, keys: &[u64]) -> Result<Option<Move>, TablebaseError> {
        let mut best = None;
        for &mv in position.legal_list().iter() {
            let mut next = position.clone();
            next.make(mv);
            let Some(value) = self.value(&next)?.map(Value::before) else { return Ok(None) };
            // A side that is reduced to perpetual check would otherwise never get to the end.
            let repeats = if value.is_loss() && next.in_check() {
                keys.iter().filter(|&&key| key == next.key()).count()
            } else {
                0
            };
            let merit = (-(repeats as i32), value.rank(), position.is_capture(mv) == value.is_win(), !next.in_check());
            best = best.filter(|&(held, _)| held >= merit).or(Some((merit, mv)));
        }
        Ok(best.map(|(_, mv)| mv))
    }
}
