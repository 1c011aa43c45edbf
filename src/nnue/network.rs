//! The NNUE's quantised weights, and the way from its accumulators to a score.

use std::sync::{Arc, LazyLock};

use super::features::{INPUTS, SITUATIONS};
use super::kernels;
use super::policy::Policy;
use super::shape::{ACTIVATION_SCALE, BUCKETS, Block, L1_SUM_SCALE, L1Weights, LANES, LOGIT, SKIP_SCALE, Tail, bucket};
use crate::board::{Color, Placement, Position};
use crate::platform::cpu::Cpu;

pub(crate) const LARGEST_SCORE: i32 = 15_000;
/// The rows of `Network::inputs`. The last two are zeros for a captured piece, which are quicker than a branch.
pub(crate) const INPUT_ROWS: usize = INPUTS + 2;

/// The tables of blocks are made of rows, each with an entry for each of one side's sums or neurons.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    /// The feature transformer: one row, and a row for each input.
    pub(crate) biases: Vec<Block>,
    pub(crate) inputs: Vec<Block>,
    /// The skip connection: for each bucket, a row for the side to move's neurons and a row for the other side's.
    pub(crate) skip: Vec<Block>,
    /// The networks of formats 1 to 3 have none.
    pub(crate) hidden: Option<HiddenLayers>,
    /// In score units, as are `squares`.
    pub(crate) output_biases: [i16; BUCKETS],
    pub(crate) squares: [i16; Placement::PER_SIDE],
    pub(crate) policy: Policy,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HiddenLayers {
    /// For each bucket, an entry for every two neurons.
    pub(crate) l1: Vec<L1Weights>,
    pub(crate) tails: Box<[Tail; BUCKETS]>,
}

impl Network {
    /// The network that is compiled into the program.
    pub(crate) fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("hanxin.nnue")).expect("the embedded network is tested"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Blocks of neurons for each side.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.skip.len() / (2 * BUCKETS)
    }

    /// Blocks of sums for each side.
    #[inline(always)]
    pub(crate) fn columns(&self) -> usize {
        self.biases.len()
    }

    /// Whether a neuron multiplies two sums, in neighbouring columns, as in format 4. Otherwise it squares one.
    #[inline(always)]
    pub(crate) fn is_pairwise(&self) -> bool {
        self.columns() > self.blocks()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn width(&self) -> usize {
        self.blocks() * LANES
    }

    /// The piece-square term of one input, for Red.
    #[inline(always)]
    pub(super) fn square_value(&self, input: usize) -> i32 {
        let value = self.squares.get(input / (2 * SITUATIONS)).map_or(0, |&value| i32::from(value));
        if input & 1 == 0 { value } else { -value }
    }

    /// The score for the side to move, from Red's sums followed by Black's and the piece-square term for Red.
    #[inline(always)]
    pub(super) fn output<C: Cpu>(
        &self,
        cpu: C,
        position: &Position,
        sums: &[Block],
        linear: i32,
        activations: &mut [Block],
    ) -> i32 {
        let (blocks, bucket, side) = (self.blocks(), bucket(position), position.side_to_move());
        let skip = self.skip[2 * bucket * blocks..][..2 * blocks].split_at(blocks);
        let halves = [side, !side].map(|color| &sums[color as usize * self.columns()..][..self.columns()]);
        let sum = if self.is_pairwise() {
            kernels::activate::<C, 2>(cpu, halves, skip.into(), activations)
        } else {
            kernels::activate::<C, 1>(cpu, halves, skip.into(), activations)
        };
        let scale = i64::from(ACTIVATION_SCALE).pow(2) * i64::from(SKIP_SCALE);
        let mut score = (i64::from(sum) * i64::from(LOGIT) / scale) as i32;
        if let Some(hidden) = &self.hidden {
            let entries = blocks * LANES / 2;
            let sums = kernels::l1(cpu, activations, &hidden.l1[bucket * entries..][..entries]);
            let logit = hidden.tails[bucket].forward(sums.map(|sum| sum as f32 * (1.0 / L1_SUM_SCALE))).logit;
            score += ((logit * LOGIT as f32) as i32).clamp(-LARGEST_SCORE, LARGEST_SCORE);
        }
        let linear = if side == Color::Red { linear } else { -linear };
        (score + linear + i32::from(self.output_biases[bucket])).clamp(-LARGEST_SCORE, LARGEST_SCORE)
    }
}
