//! The policy: a small network that says how likely each quiet move is to be the one that a search would choose.
//!
//! It sees the inputs of the main network, and where the enemy's last move ended. A move's logit is its neurons weighed
//! by a row for the piece that leaves, in its situation, and a row for where that arrives.

use super::features::INPUTS;
use super::kernels;
use super::shape::{Block, LANES};
use crate::board::{Color, Move, PieceMask, Placement, Position};
use crate::platform::cpu::Cpu;

/// The quantisation scale of the weights, the neurons and the logits.
pub(crate) const POLICY_SCALE: i32 = 256;

/// Where each kind of row starts. The inputs' come first, then that of the last move, which may be none.
pub(crate) const LAST_MOVES: usize = INPUTS;
pub(crate) const DEPARTURES: usize = LAST_MOVES + Placement::PER_SIDE + 1;
pub(crate) const ARRIVALS: usize = DEPARTURES + INPUTS / 2;
pub(crate) const POLICY_ROWS: usize = ARRIVALS + Placement::PER_SIDE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Policy(pub(crate) Box<[Block; POLICY_ROWS]>);

/// What the policy makes of one position.
pub(crate) struct PolicyNeurons<'a> {
    policy: &'a Policy,
    inputs: &'a [u16; PieceMask::SIZE],
    neurons: Block,
}

impl Policy {
    /// A policy that likes all moves alike.
    pub(crate) fn blank() -> Policy {
        Policy(bytemuck::zeroed_box())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_blank(&self) -> bool {
        self.0.iter().all(|row| *row == Block::ZERO)
    }

    /// `inputs` are as Red sees them, by the pieces' places in a `PieceMask`.
    #[inline(always)]
    pub(super) fn neurons<'a>(
        &'a self,
        inputs: &'a [u16; PieceMask::SIZE],
        side: Color,
        last: Placement,
    ) -> PolicyNeurons<'a> {
        let mut sums = self.0[LAST_MOVES + last.number()];
        for &input in inputs {
            let row = self.0[..INPUTS].get(usize::from(input) ^ side as usize).unwrap_or(&Block::ZERO);
            for lane in 0..LANES {
                sums.0[lane] = sums.0[lane].wrapping_add(row.0[lane]);
            }
        }
        for sum in &mut sums.0 {
            *sum = (*sum).max(0);
        }
        PolicyNeurons { policy: self, inputs, neurons: sums }
    }
}

impl PolicyNeurons<'_> {
    /// The logit of a quiet move. Only differences between the moves of one position mean anything.
    #[inline(always)]
    pub(crate) fn logit<C: Cpu>(&self, cpu: C, position: &Position, mv: Move) -> i16 {
        let input = self.inputs[PieceMask::place(position.cell(mv.from()))];
        let rows = [DEPARTURES + usize::from(input) / 2, ARRIVALS + position.arrival(mv).number()];
        let sum = kernels::dot_with_sum(cpu, &self.neurons, [&self.policy.0[rows[0]], &self.policy.0[rows[1]]]);
        (sum >> POLICY_SCALE.ilog2()) as i16
    }
}
