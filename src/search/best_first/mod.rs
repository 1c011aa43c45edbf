//! Best-first minimax with progressive widening, for self-play's shortest searches.
//!
//! Each round goes down the most promising line, tries one more move there, and scores it by quiescence. Nothing is
//! searched twice, and the tree is kept from move to move. Below a few hundred nodes that beats iterative deepening.

mod priors;
pub(super) mod state;
#[cfg(test)]
mod tests;
mod tree;

use super::root_move::RootMove;
use super::score::{INFINITY, MATE, UNKNOWN, delayed};
use super::worker::Worker;
use crate::nnue::POLICY_SCALE;
use crate::platform::cpu::Cpu;
use state::BestFirst;
use tree::Node;

/// A root move with one visit counts for this much less in the end, and for more with a logit gap of 1.
const DOUBT: (i32, i32) = (47, 12);

/// What a child of the root counts for in the choice of a move.
fn merit(child: &Node) -> i32 {
    let doubt = (DOUBT.0 + DOUBT.1 * i32::from(child.edge.gap) / POLICY_SCALE) as f32 / (child.visits as f32).sqrt();
    -child.score - if child.is_solved { 0 } else { doubt as i32 }
}

impl Worker<'_> {
    /// Searches until the root's tree has about so many nodes, and puts the best of `moves` first. Returns whether it
    /// has tried any of them.
    #[inline(never)]
    pub(super) fn best_first<C: Cpu>(&mut self, cpu: C, moves: &mut [RootMove], nodes: u64) -> bool {
        let mut state = std::mem::take(self.best_first);
        let root = cpu.run(
            #[inline(always)]
            || self.grow(cpu, &mut state, nodes),
        );
        let tried = state.tree.children(root).map(|child| state.tree.nodes[child]);
        let placed = tried.filter_map(|child| Some((moves.iter().position(|root| root.mv == child.edge.mv)?, child)));
        let best = placed.max_by_key(|(_, child)| merit(child));
        if let Some((place, child)) = best {
            moves.swap(0, place);
            moves[0].line.score = delayed(-child.score, 1);
        }
        if self.aborted {
            state.clear();
        }
        *self.best_first = state;
        best.is_some()
    }

    /// A position that comes round again has another halfmove clock, and so gets no tree that is blind to the repetition.
    #[inline(always)]
    fn node_key(&self) -> u64 {
        self.position().key() ^ u64::from(self.position().halfmove_clock())
    }

    /// Returns the root.
    #[inline(always)]
    fn grow<C: Cpu>(&mut self, cpu: C, state: &mut BestFirst, nodes: u64) -> usize {
        self.accumulators.reset();
        let raw = self.raw_eval(cpu, UNKNOWN);
        let root = state.tree.root(self.node_key(), self.corrected_eval(raw).0);
        let inherited = u64::from(state.tree.nodes[root].visits) * 4 / 5;
        for round in 1.. {
            let last = state.select_path(root);
            if !state.tree.nodes[last].is_solved {
                self.follow_path(state);
                self.widen(cpu, state, last);
            }
            state.back_up(root);
            let is_enough = round % 4 == 0 && 100 * (round + inherited) >= nodes * state.percentage_due(root);
            if is_enough || state.tree.nodes[root].is_solved || self.aborted {
                break;
            }
        }
        state.line.drain(..).for_each(|_| self.take_back());
        root
    }

    /// Brings the board from the end of the last line to that of the path. The two mostly share their first moves.
    #[inline(always)]
    fn follow_path(&mut self, BestFirst { tree, line, path, .. }: &mut BestFirst) {
        let shared = line.iter().zip(&*path).take_while(|(one, other)| one == other).count();
        for _ in shared..line.len() {
            self.take_back();
        }
        for (ply, &index) in path.iter().enumerate().skip(shared) {
            self.play(ply, tree.nodes[index].edge.mv);
        }
        line.clone_from(path);
    }

    /// Tries one more move from the node at the end of the line, and leaves it on the board.
    #[inline(always)]
    fn widen<C: Cpu>(&mut self, cpu: C, BestFirst { tree, history, line, .. }: &mut BestFirst, index: usize) {
        let ply = line.len();
        if tree.nodes[index].is_leaf() {
            if ply > 0
                && let Err(score) = self.arrive(ply, false)
            {
                return tree.nodes[index].solve(delayed(score, -(ply as i32)));
            }
            tree.expand(
                index,
                #[inline(always)]
                |edges| self.list_edges(cpu, ply, history, edges),
            );
        }
        let edge = loop {
            match tree.take_edge(index) {
                Some(edge) if self.position().is_safe(edge.mv) => break edge,
                Some(_) => {}
                None if tree.nodes[index].has_children() => return,
                None => return tree.nodes[index].solve(-MATE),
            }
        };
        // A move that is no better than the best so far needs only a bound.
        let (arrival, beta) = (self.position().arrival(edge.mv), -tree.minimax(index));
        self.prefetch(edge.mv);
        self.play(ply, edge.mv);
        let score = delayed(self.quiesce(cpu, ply + 1, (-INFINITY, beta), true), -(ply as i32) - 1);
        line.push(tree.add_child(index, Node::leaf(self.node_key(), edge, arrival, score)));
    }
}
