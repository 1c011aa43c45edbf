//! Static eval: the NNUE's score, adjusted for what the NNUE does not see.

use super::score::UNKNOWN;
use super::worker::Worker;
use super::{Pruning, params};
use crate::nnue::{LARGEST_SCORE, discount_draws};
use crate::platform::cpu::Cpu;

impl Worker<'_> {
    /// Updates the accumulators before the TT is probed, while its entry is still on the way from memory. That saves
    /// more time than it wastes on the nodes that turn out to need no eval.
    #[inline(always)]
    pub(super) fn prepare_eval<C: Cpu>(&mut self, cpu: C) {
        if !self.position().in_check() {
            self.history.parts.prefetch(self.position());
            self.accumulators.catch_up(cpu, self.game.position());
        }
    }

    /// The NNUE's score, from the TT entry if that has it.
    #[inline(always)]
    pub(super) fn raw_eval<C: Cpu>(&mut self, cpu: C, known: i32) -> i32 {
        if known != UNKNOWN && self.pruning != Pruning::None {
            return known;
        }
        self.accumulators.evaluate(cpu, self.game.position())
    }

    /// The eval as the search uses it, scaled down by the halfmove clock and for textbook draws and with contempt, and
    /// the part of it that comes from correction history.
    #[inline(always)]
    pub(super) fn corrected_eval(&self, raw: i32) -> (i32, i32) {
        let position = self.position();
        let mut correction = if self.pruning == Pruning::None { 0 } else { self.history.parts.correction(position) };
        let faded = self.shared.fade.apply(raw, position.halfmove_clock());
        // In the barest endings the NNUE knows who wins but hardly how, so what the search has learnt counts for more.
        if self.is_ending() && discount_draws(position, faded).abs() > params::correction_ending_lead() {
            correction *= params::correction_ending_factor();
        }
        let eval = discount_draws(position, (faded + correction).clamp(-LARGEST_SCORE, LARGEST_SCORE));
        (eval + self.shared.contempt.bonus(position, self.shared.fade), correction)
    }
}
