//! The static score: the network's, adjusted for what the network does not see.

use super::score::UNKNOWN;
use super::worker::Worker;
use super::{Pruning, params};
use crate::nnue::{LARGEST_SCORE, discount_draws};
use crate::platform::cpu::Cpu;

impl Worker<'_> {
    /// The network's score, from the entry if that has it.
    #[inline(always)]
    pub(super) fn raw_eval<C: Cpu>(&mut self, cpu: C, known: i32) -> i32 {
        if known != UNKNOWN && self.pruning != Pruning::None {
            return known;
        }
        self.accumulators.evaluate(cpu, self.history.position())
    }

    /// The network's score as the search uses it, and the correction in that.
    #[inline(always)]
    pub(super) fn adjusted(&self, raw: i32) -> (i32, i32) {
        let correction = if self.pruning == Pruning::None { 0 } else { self.statistics.correction(self.position()) };
        let staleness = self.staleness(self.position().quiet_plies()) as i32;
        let faded = raw * (params::fade_span() - staleness) / params::fade_span().max(1);
        (discount_draws(self.position(), (faded + correction).clamp(-LARGEST_SCORE, LARGEST_SCORE)), correction)
    }
}
