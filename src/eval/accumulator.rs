//! The neurons' sums for each ply of a line, brought up to date only when a score is asked for.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::{Block, Network, kernels};
use crate::board::{Change, Color, Placement, Position};
use crate::cpu::{Cpu, with_best_cpu};

#[derive(Clone, Copy)]
struct Level {
    /// What the move that led here did.
    change: Change,
    /// The piece-square term for Red.
    linear: i32,
}

pub(crate) struct Accumulators {
    network: Arc<Network>,
    /// For each level, Red's neurons and then Black's.
    neurons: Vec<Block>,
    levels: Vec<Level>,
    top: usize,
    /// The highest level whose sums are right.
    fresh: usize,
}

impl Accumulators {
    /// Room for lines of up to `plies` plies.
    pub(crate) fn new(network: Arc<Network>, plies: usize) -> Accumulators {
        let change = Change { left: Placement::NONE, arrived: Placement::NONE, captured: Placement::NONE };
        Accumulators {
            neurons: vec![Block::zeroed(); (plies + 1) * 2 * network.blocks()],
            levels: vec![Level { change, linear: 0 }; plies + 1],
            network,
            top: 0,
            fresh: 0,
        }
    }

    /// Starts a line from `position`.
    #[inline(always)]
    pub(crate) fn reset(&mut self, position: &Position) {
        let network = &*self.network;
        for (view, sums) in Color::BOTH.into_iter().zip(self.neurons.chunks_exact_mut(network.blocks())) {
            sums.copy_from_slice(&network.biases);
            for placement in position.placements() {
                kernels::add(sums, network.row(placement, view));
            }
        }
        self.levels[0].linear = position.placements().map(|placement| network.square_value(placement)).sum();
        (self.top, self.fresh) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.top += 1;
        self.levels[self.top].change = change;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.top -= 1;
        self.fresh = self.fresh.min(self.top);
    }

    /// The score for the side to move in `position`, which is where the line has got to.
    #[inline(always)]
    pub(crate) fn evaluate<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        while self.fresh < self.top {
            self.advance();
        }
        let stride = 2 * self.network.blocks();
        self.network.output(cpu, position, &self.neurons[self.top * stride..][..stride], self.levels[self.top].linear)
    }

    #[inline(always)]
    fn advance(&mut self) {
        let (network, blocks) = (&*self.network, self.network.blocks());
        let (before, after) = self.neurons[self.fresh * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let Change { left, arrived, captured } = self.levels[self.fresh + 1].change;
        let mut linear = self.levels[self.fresh].linear + network.square_value(arrived) - network.square_value(left);
        if captured != Placement::NONE {
            linear -= network.square_value(captured);
        }
        for view in Color::BOTH {
            let start = view as usize * blocks;
            let (before, after) = (&before[start..][..blocks], &mut after[start..][..blocks]);
            let (added, removed) = (network.row(arrived, view), network.row(left, view));
            if captured == Placement::NONE {
                kernels::replace(after, before, added, [removed]);
            } else {
                kernels::replace(after, before, added, [removed, network.row(captured, view)]);
            }
        }
        self.fresh += 1;
        self.levels[self.fresh].linear = linear;
    }
}

impl Network {
    /// The score for the side to move, worked out from nothing.
    pub(crate) fn evaluate(self: &Arc<Network>, position: &Position) -> i32 {
        with_best_cpu!(|cpu| self.evaluate_on(cpu, position))
    }

    pub(super) fn evaluate_on<C: Cpu>(self: &Arc<Network>, cpu: C, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(Arc::clone(self), 0);
        cpu.run(
            #[inline(always)]
            || {
                accumulators.reset(position);
                accumulators.evaluate(cpu, position)
            },
        )
    }
}
