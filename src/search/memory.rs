//! What a thread keeps from one search to the next.

use std::sync::Arc;

use super::score::MAX_PLY;
use super::statistics::Statistics;
use crate::board::Move;
use crate::nnue::{Accumulators, Network};

pub(crate) struct Memory {
    pub(super) statistics: Box<Statistics>,
    pub(super) accumulators: Accumulators,
    /// For each ply, the best line from it.
    pub(super) lines: Vec<Vec<Move>>,
}

impl Memory {
    /// Returns `None` if there is no memory to be had.
    pub(crate) fn new(network: Arc<Network>) -> Option<Memory> {
        let statistics = bytemuck::try_zeroed_box().ok()?;
        Some(Memory {
            statistics,
            accumulators: Accumulators::new(network, MAX_PLY),
            lines: vec![Vec::new(); MAX_PLY + 2],
        })
    }

    pub(crate) fn clear(&mut self) {
        self.statistics.clear();
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.accumulators = Accumulators::new(network, MAX_PLY);
    }
}
