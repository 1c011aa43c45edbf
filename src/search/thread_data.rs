//! What a thread keeps from one search to the next.

use std::sync::Arc;

use super::best_first::state::BestFirst;
use super::history::HistoryTables;
use super::score::MAX_PLY;
use crate::board::Move;
use crate::nnue::{Accumulators, Network};

pub(crate) struct ThreadData {
    pub(super) history: Box<HistoryTables>,
    pub(super) accumulators: Accumulators,
    /// The triangular PV table: for each ply, the best line from it.
    pub(super) pvs: Vec<Vec<Move>>,
    pub(super) best_first: BestFirst,
}

impl ThreadData {
    /// Returns `None` if there is no memory to be had.
    pub(crate) fn new(network: Arc<Network>) -> Option<ThreadData> {
        let history = bytemuck::try_zeroed_box().ok()?;
        Some(ThreadData {
            history,
            accumulators: Accumulators::new(network, MAX_PLY),
            pvs: vec![Vec::new(); MAX_PLY + 2],
            best_first: BestFirst::default(),
        })
    }

    pub(crate) fn clear(&mut self) {
        self.history.clear();
        self.best_first.clear();
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.accumulators = Accumulators::new(network, MAX_PLY);
    }
}
