//! Static eval: the NNUE's score, adjusted for what the NNUE does not see.

use super::Pruning;
use super::score::UNKNOWN;
use super::worker::Worker;
use crate::nnue::{LARGEST_SCORE, discount_draws};
use crate::platform::cpu::Cpu;

impl Worker<'_> {
    /// The NNUE's score, from the TT entry if that has it.
    #[inline(always)]
    pub(super) fn raw_eval<C: Cpu>(&mut self, cpu: C, known: i32) -> i32 {
        self.history.prefetch_correction(self.position());
        if known != UNKNOWN && self.pruning != Pruning::None {
            return known;
        }
        self.accumulators.evaluate(cpu, self.game.position())
    }

    /// The eval as the search uses it, scaled down by the halfmove clock and for textbook draws, and the part of it that
    /// comes from correction history.
    #[inline(always)]
    pub(super) fn corrected_eval(&self, raw: i32) -> (i32, i32) {
        let correction = if self.pruning == Pruning::None { 0 } else { self.history.correction(self.position()) };
        let faded = self.shared.fade.apply(raw, self.position().halfmove_clock());
        (discount_draws(self.position(), (faded + correction).clamp(-LARGEST_SCORE, LARGEST_SCORE)), correction)
    }
}
