//! Changes to a game's tree and comments that are no move.

use super::messages::outcome_number;
use super::scoresheet::{Scoresheet, read_moves, write_moves};
use super::state::{Phase, XiangqiState};
use crate::board::Color;
use crate::play::refusal::{Refusal, allow};
use crate::rules::Outcome;

impl XiangqiState {
    /// Changes the tree. A study's result belongs to its main line, so it goes when that changes, and comes back with it.
    pub(super) fn rearrange(
        &mut self,
        change: impl FnOnce(&mut Scoresheet) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (before, result) = (write_moves(self.scoresheet.record.moves()), self.scoresheet.record.result());
        self.scoresheet.edit(change)?;
        let (record, is_study) = (&mut self.scoresheet.record, self.phase == Phase::Study);
        let after = write_moves(record.moves());
        if is_study && after != before {
            self.stated_result = self.stated_result.take().or(result.map(|outcome| (before, outcome_number(outcome))));
            let stated = self.stated_result.as_ref().filter(|(moves, _)| *moves == after);
            let stated =
                stated.map(|&(_, number)| Color::BOTH.get(number).map_or(Outcome::Draw, |&side| Outcome::Win(side)));
            record.set_result(stated.or_else(|| Some(record.game().verdict(self.engines.rules)?.outcome)));
        }
        self.is_untouched = false;
        Ok(())
    }

    pub(super) fn promote(&mut self, ply: usize) -> Result<(), Refusal> {
        allow(self.phase == Phase::Study)?;
        self.rearrange(|scoresheet| scoresheet.node(ply).map(|_| scoresheet.promote(ply)))
    }

    /// The moves of a game that was played here are not to be lost, but its variations may be.
    pub(super) fn may_remove(&self, ply: usize) -> bool {
        match self.phase {
            Phase::Study => ply > 0,
            Phase::Over(_) => self.scoresheet.choices().iter().take(ply).any(|&choice| choice > 0),
            Phase::Playing => false,
        }
    }

    pub(super) fn remove(&mut self, ply: usize) -> Result<(), Refusal> {
        allow(self.may_remove(ply))?;
        self.rearrange(|scoresheet| scoresheet.remove(ply))
    }

    /// `moves` lead to the comment's place, which may have gone off show since it was typed.
    pub(super) fn comment(&mut self, ply: usize, moves: Option<&str>, text: &str) -> Result<(), Refusal> {
        let node = match moves {
            Some(moves) => {
                read_moves(moves).and_then(|moves| self.scoresheet.find(&moves)).ok_or_else(Refusal::stale)?
            }
            None => self.scoresheet.node(ply)?,
        };
        self.rearrange(|scoresheet| {
            scoresheet.record.set_comment(node, text);
            Ok(())
        })
    }
}
