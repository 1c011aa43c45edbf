//! Where the rules end a line of the search.

use super::score::{MATE, RULE_WIN};
use super::worker::{UNANCHORED, Worker};
use crate::rules::{Outcome, Recurrence, is_dead};

/// The plies by which a side that checks for ever can put off its loss, beyond going round its cycle again.
const DETOURS: u32 = 24;
/// The moves that classing may try before it is rationed, and then for each node, divided by the repetition's ply.
const FREE_CLASSING: u64 = 3_000;
const CLASSING_PER_NODE: u64 = 1;

impl Worker<'_> {
    /// The score of a position in which the rules end the game. Also says whether the position has stood before.
    #[inline(always)]
    pub(super) fn ruling(&mut self, ply: usize) -> Result<bool, i32> {
        self.anchor = UNANCHORED;
        let recurrence = self.game.recurrence();
        if let Some(score) = recurrence.and_then(|recurrence| self.repetition_score(ply, recurrence)) {
            return Err(score);
        }
        let by_clock = ply as i32 - self.position().halfmove_clock() as i32 - 1;
        let score = if self.referee.has_checked_too_long(&self.game) {
            self.anchor = by_clock;
            RULE_WIN - ply as i32
        } else if self.game.reached_move_limit(self.rules) {
            self.anchor = by_clock;
            0
        } else if is_dead(self.position(), self.rules.set) {
            0
        } else {
            return Ok(recurrence.is_some());
        };
        Err(if self.position().has_legal_move() { score } else { ply as i32 - MATE })
    }

    /// What was worth repeating once inside the search is worth repeating again, so a draw is scored at once. A win is
    /// scored before the third occurrence only if the loser can do nothing to change the ruling.
    #[cold]
    fn repetition_score(&mut self, ply: usize, Recurrence { last, before_last }: Recurrence) -> Option<i32> {
        let plies = before_last.or((last < ply).then_some(last))?;
        let (root_side, work) = (self.shared.game.position().side_to_move(), self.referee.work());
        // A first repetition ends no game, so it can be searched on as any position is. Those near the root come first.
        let allowance = FREE_CLASSING + self.nodes * CLASSING_PER_NODE / ply.max(1) as u64;
        if before_last.is_none() && work > allowance && !self.referee.is_plain(&self.game, plies) {
            return None;
        }
        let prospect = self.referee.prospect(&self.game, plies, root_side);
        if self.referee.work() > work {
            // Classing counts no nodes, and yet takes time.
            self.next_poll = self.nodes;
        }
        let is_certain = || {
            let ruled_by = self.position().halfmove_clock() + plies as u32 + DETOURS;
            prospect.holds_if_mixed && self.rules.move_limit.is_none_or(|limit| ruled_by < limit)
        };
        let score = match prospect.outcome {
            Outcome::Draw => 0,
            Outcome::Win(_) if before_last.is_none() && !is_certain() => return None,
            Outcome::Win(color) if color == self.position().side_to_move() => RULE_WIN - ply as i32,
            Outcome::Win(_) => ply as i32 - RULE_WIN,
        };
        self.anchor = ply as i32 - plies as i32;
        Some(score)
    }
}
