//! The neurons' sums for each ply of a line, brought up to date only when they are asked for.
//!
//! A ply's sums come from those of the last ply that has any: each piece that has since moved, or whose situation has
//! changed, has its old input taken out and its new one put in.

use std::sync::Arc;

use super::{Block, Hunch, INPUTS, Network, Situations, kernels};
use crate::board::{Color, Move, Placement, Position, Roster, Threats};
use crate::cpu::{Cpu, with_best_cpu};

/// How far a ply is from one that has sums.
#[derive(Clone, Copy)]
struct Link {
    /// Where those sums are kept.
    base: usize,
    /// The pieces that have moved or been captured since.
    moved: Roster,
}

/// What one set of sums was made of.
#[derive(Clone, Copy)]
struct Summary {
    inputs: [u16; Roster::SIZE],
    situations: Situations,
    threats: Threats,
    /// The piece-square term for Red.
    linear: i32,
}

pub(crate) struct Accumulators {
    network: Arc<Network>,
    /// For each summary, Red's neurons and then Black's.
    neurons: Vec<Block>,
    /// That of an empty board, and then one for each ply.
    summaries: Vec<Summary>,
    links: Vec<Link>,
    top: usize,
}

impl Accumulators {
    /// Room for lines of up to `plies` plies.
    pub(crate) fn new(network: Arc<Network>, plies: usize) -> Accumulators {
        let mut neurons = [&network.biases[..]; 2].concat();
        neurons.resize((plies + 2) * neurons.len(), Block::ZERO);
        let (situations, threats) = Default::default();
        let empty = Summary { inputs: [INPUTS as u16; Roster::SIZE], situations, threats, linear: 0 };
        let links = vec![Link { base: 0, moved: !Roster::EMPTY }; plies + 2];
        Accumulators { network, neurons, summaries: vec![empty; plies + 2], links, top: 1 }
    }

    /// Starts a line.
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        (self.top, self.links[1]) = (1, self.links[0]);
    }

    /// Follows a move that is about to be played. A pass needs nothing.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &Position, mv: Move) {
        let mut link = self.links[self.top];
        link.moved |= Roster::of(position.cell(mv.from())) | Roster::of(position.cell(mv.to()));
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
        let (stride, linear) = (2 * self.network.blocks(), self.summaries[self.top].linear);
        self.network.output(cpu, position, &self.neurons[self.top * stride..][..stride], linear)
    }

    /// The threats in `position`, which is where the line has got to.
    #[inline(always)]
    pub(crate) fn threats<C: Cpu>(&mut self, cpu: C, position: &Position) -> &Threats {
        self.catch_up(cpu, position);
        &self.summaries[self.top].threats
    }

    /// What the guide makes of the position that the line has got to, whose score or threats have been asked for.
    #[inline(always)]
    pub(crate) fn hunch(&self, side: Color, last: Placement) -> Hunch<'_> {
        debug_assert_eq!(self.links[self.top].base, self.top);
        self.network.guide.consider(&self.summaries[self.top].inputs, side, last)
    }

    #[inline(always)]
    fn catch_up<C: Cpu>(&mut self, cpu: C, position: &Position) {
        if self.links[self.top].base != self.top {
            self.update(cpu, position);
        }
    }

    #[inline(never)]
    fn update<C: Cpu>(&mut self, cpu: C, position: &Position) {
        cpu.run(
            #[inline(always)]
            || self.add_up(position),
        );
    }

    #[inline(always)]
    fn add_up(&mut self, position: &Position) {
        let (network, top) = (&*self.network, self.top);
        let Link { base, moved } = std::mem::replace(&mut self.links[top], Link { base: top, moved: Roster::EMPTY });
        let threats = position.threats();
        let situations = Situations::new(&threats);
        let changed = moved | situations.differing(self.summaries[base].situations);
        self.summaries[top] = Summary { situations, threats, ..self.summaries[base] };

        let (summary, stride) = (&mut self.summaries[top], 2 * network.blocks());
        let (earlier, later) = self.neurons.split_at_mut(top * stride);
        let (mut before, sums) = (Some(&earlier[base * stride..][..stride]), &mut later[..stride]);
        for piece in changed.each() {
            let new = situations.input(position, piece);
            let old = usize::from(std::mem::replace(&mut summary.inputs[piece.0], new as u16));
            summary.linear += network.square_value(new) - network.square_value(old);
            kernels::replace(sums, before.take(), network.rows(new), network.rows(old));
        }
    }
}

impl Network {
    /// The score for the side to move, worked out from nothing.
    pub(crate) fn evaluate(self: &Arc<Network>, position: &Position) -> i32 {
        with_best_cpu!(|cpu| self.evaluate_on(cpu, position))
    }

    /// What the guide thinks of a move, worked out from nothing.
    #[cfg(test)]
    pub(crate) fn liking(self: &Arc<Network>, position: &Position, last: Placement, mv: Move) -> i16 {
        let (mut accumulators, cpu) = (Accumulators::new(Arc::clone(self), 0), crate::cpu::Portable);
        accumulators.catch_up(cpu, position);
        accumulators.hunch(position.side_to_move(), last).liking(cpu, position, mv)
    }

    pub(super) fn evaluate_on<C: Cpu>(self: &Arc<Network>, cpu: C, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(Arc::clone(self), 0);
        cpu.run(
            #[inline(always)]
            || accumulators.evaluate(cpu, position),
        )
    }
}
