//! The NNUE's accumulators: the feature transformer's sums for each ply of a line, updated lazily.
//!
//! A ply's sums come from those of the last ply that has any: each piece that has since moved, or whose situation has
//! changed, has its old input taken out and its new one put in.

use std::sync::Arc;

use super::features::{INPUTS, ThreatFeatures};
use super::kernels;
use super::network::Network;
use super::policy::PolicyNeurons;
use super::shape::Block;
use crate::board::{Color, Move, PieceMask, Placement, Position, Threats};
use crate::platform::cpu::{Cpu, vectorised, with_best_cpu};

/// How far a ply is from one that has sums.
#[derive(Clone, Copy)]
struct Link {
    /// Where those sums are kept.
    base: usize,
    /// The pieces that have moved or been captured since.
    moved: PieceMask,
}

/// What one set of sums was made of.
#[derive(Clone, Copy)]
struct Summary {
    inputs: [u16; PieceMask::SIZE],
    situations: ThreatFeatures,
    threats: Threats,
    /// The piece-square term for Red.
    linear: i32,
}

pub(crate) struct Accumulators {
    network: Arc<Network>,
    /// For each summary, Red's sums and then Black's.
    sums: Vec<Block>,
    /// Room for the inputs of the first hidden layer.
    activations: Vec<Block>,
    /// That of the last root or of an empty board, and then one for each ply.
    summaries: Vec<Summary>,
    links: Vec<Link>,
    top: usize,
}

impl Accumulators {
    /// Room for lines of up to `plies` plies.
    pub(crate) fn new(network: Arc<Network>, plies: usize) -> Accumulators {
        let mut sums = [&network.biases[..]; 2].concat();
        sums.resize((plies + 2) * sums.len(), Block::ZERO);
        let activations = vec![Block::ZERO; network.blocks()];
        let (situations, threats) = Default::default();
        let empty = Summary { inputs: [INPUTS as u16; PieceMask::SIZE], situations, threats, linear: 0 };
        let links = vec![Link { base: 0, moved: !PieceMask::EMPTY }; plies + 2];
        Accumulators { network, sums, activations, summaries: vec![empty; plies + 2], links, top: 1 }
    }

    /// Starts a line. Its root is updated from the last one, which in a game is only a move or two away.
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        if self.links[1].base == 1 {
            let stride = 2 * self.network.columns();
            self.sums.copy_within(stride..2 * stride, 0);
            self.summaries[0] = self.summaries[1];
        }
        (self.top, self.links[1]) = (1, self.links[0]);
    }

    /// Follows a move that is about to be played. A null move needs nothing.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &Position, mv: Move) {
        let mut link = self.links[self.top];
        link.moved |= PieceMask::of(position.cell(mv.from())) | PieceMask::of(position.cell(mv.to()));
        self.top += 1;
        self.links[self.top] = link;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score for the side to move in `position`, which is where the line has got to.
    #[inline(always)]
    pub(crate) fn evaluate<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        self.catch_up(cpu, position);
        self.output(cpu, position)
    }

    #[inline(never)]
    fn output<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        let (stride, linear) = (2 * self.network.columns(), self.summaries[self.top].linear);
        let sums = &self.sums[self.top * stride..][..stride];
        vectorised!(cpu: C, self.network.output(cpu, position, sums, linear, &mut self.activations))
    }

    /// The threats in `position`, which is where the line has got to.
    #[inline(always)]
    pub(crate) fn threats<C: Cpu>(&mut self, cpu: C, position: &Position) -> &Threats {
        self.catch_up(cpu, position);
        &self.summaries[self.top].threats
    }

    /// What the policy makes of the position that the line has got to, whose score or threats have been asked for.
    #[inline(always)]
    pub(crate) fn policy(&self, side: Color, last: Placement) -> PolicyNeurons<'_> {
        debug_assert_eq!(self.links[self.top].base, self.top);
        self.network.policy.neurons(&self.summaries[self.top].inputs, side, last)
    }

    /// Makes the sums for `position`, which is where the line has got to, unless they are made.
    #[inline(always)]
    pub(crate) fn catch_up<C: Cpu>(&mut self, cpu: C, position: &Position) {
        if self.links[self.top].base != self.top {
            self.update(cpu, position);
        }
    }

    #[inline(never)]
    fn update<C: Cpu>(&mut self, cpu: C, position: &Position) {
        vectorised!(cpu: C, self.add_up(position));
    }

    #[inline(always)]
    fn add_up(&mut self, position: &Position) {
        let (network, top) = (&*self.network, self.top);
        let Link { base, moved } = std::mem::replace(&mut self.links[top], Link { base: top, moved: PieceMask::EMPTY });
        let threats = position.threats();
        let situations = ThreatFeatures::new(&threats);
        let changed = moved | situations.differing(self.summaries[base].situations);
        self.summaries[top] = Summary { situations, threats, ..self.summaries[base] };

        let (summary, mut changes, mut count) = (&mut self.summaries[top], [[0; 2]; PieceMask::SIZE], 0);
        for piece in changed.each() {
            let new = situations.input(position, piece);
            let old = usize::from(std::mem::replace(&mut summary.inputs[piece.0], new as u16));
            summary.linear += network.square_value(new) - network.square_value(old);
            changes[count % PieceMask::SIZE] = [new, old].map(|input| input.min(INPUTS) as u16);
            count += usize::from(new != old);
        }
        let stride = 2 * network.columns();
        let (earlier, later) = self.sums.split_at_mut(top * stride);
        kernels::update(&mut later[..stride], &earlier[base * stride..][..stride], &network.inputs, &changes[..count]);
    }
}

impl Network {
    /// The score for the side to move, worked out from nothing.
    pub(crate) fn evaluate(self: &Arc<Network>, position: &Position) -> i32 {
        with_best_cpu!(|cpu| self.evaluate_on(cpu, position))
    }

    /// The policy's logit for a move, worked out from nothing.
    #[cfg(all(test, feature = "cli"))]
    pub(crate) fn logit(self: &Arc<Network>, position: &Position, last: Placement, mv: Move) -> i16 {
        let (mut accumulators, cpu) = (Accumulators::new(Arc::clone(self), 0), crate::platform::cpu::Portable);
        accumulators.catch_up(cpu, position);
        accumulators.policy(position.side_to_move(), last).logit(cpu, position, mv)
    }

    pub(super) fn evaluate_on<C: Cpu>(self: &Arc<Network>, cpu: C, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(Arc::clone(self), 0);
        cpu.run(
            #[inline(always)]
            || accumulators.evaluate(cpu, position),
        )
    }
}
