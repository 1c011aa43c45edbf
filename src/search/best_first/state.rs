//! What a best-first search keeps from round to round and from move to move.

use super::tree::Tree;
use crate::board::Placement;
use crate::search::score::is_loss;

/// A search in which every move seems to lose goes on for up to this many times its nodes.
const LONGEST: u64 = 8;
/// A move's history rises while it scores within this of its node, and counts no loss larger than that.
const MARGIN: (i32, i32) = (18, 50);

/// Piece-to history, as an addition to the logit.
pub(super) struct ArrivalHistory([i16; Placement::TABLE]);

impl Default for ArrivalHistory {
    fn default() -> ArrivalHistory {
        ArrivalHistory([0; _])
    }
}

impl ArrivalHistory {
    #[inline(always)]
    pub(super) fn get(&self, arrival: Placement) -> i16 {
        self.0[arrival.index()]
    }

    /// Notes that a move scores `loss` less than the node that it is played from.
    #[inline(always)]
    fn update(&mut self, arrival: Placement, loss: i32) {
        let (entry, aim) = (&mut self.0[arrival.index()], 7 * (MARGIN.0 - loss.clamp(0, MARGIN.1)) as i16);
        *entry += (aim - *entry) / 3;
    }
}

#[derive(Default)]
pub(in crate::search) struct BestFirst {
    pub(super) tree: Tree,
    pub(super) history: ArrivalHistory,
    /// The nodes below the root whose moves are on the board, and those that the next round goes down.
    pub(super) line: Vec<usize>,
    pub(super) path: Vec<usize>,
}

impl BestFirst {
    pub(in crate::search) fn clear(&mut self) {
        self.tree.clear();
        self.history = ArrivalHistory::default();
    }

    pub(super) fn select_path(&mut self, root: usize) -> usize {
        let mut last = root;
        self.path.clear();
        while let Some(child) = self.tree.select(last, last == root) {
            self.path.push(child);
            last = child;
        }
        last
    }

    pub(super) fn back_up(&mut self, root: usize) {
        self.path.iter().rev().chain([&root]).for_each(|&index| self.tree.back_up(index));
        let mut parent = &self.tree.nodes[root];
        for &index in &self.line {
            let child = &self.tree.nodes[index];
            self.history.update(child.arrival, parent.score + child.score);
            parent = child;
        }
    }

    /// The percentage of its nodes that a search should take: less the more of the tree is below the best move, and
    /// more the further the score has moved.
    pub(super) fn percentage_due(&self, root: usize) -> u64 {
        let (nodes, mut due) = (&self.tree.nodes, 100 * LONGEST as i32);
        let best = self.tree.children(root).map(|child| &nodes[child]).min_by_key(|child| child.score);
        if let Some(best) = best.filter(|best| !is_loss(-best.score)) {
            let effort = (100 * best.visits / nodes[root].visits).min(100) as i32;
            due = 146 - effort * 5 / 3 + (best.score + nodes[root].first_score).abs().min(100) * 4 / 5;
        }
        due.max(25) as u64
    }
}
