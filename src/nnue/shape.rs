//! The NNUE's shape and quantisation, declared once for the engine and the trainer.

use bytemuck::{Pod, Zeroable};

use crate::board::{Color, PieceKind, Position};

/// Neurons are handled this many at a time, so a width is a multiple of it.
pub(crate) const LANES: usize = 64;
pub(crate) const WIDEST: usize = 4096;
/// Output buckets: each has all the layers after the feature transformer to itself.
pub(crate) const BUCKETS: usize = 16;
/// The hidden layers' neurons.
pub(crate) const L1: usize = 16;
pub(crate) const L2: usize = 32;

/// The quantisation scale of the feature transformer's weights and sums.
pub(crate) const ACTIVATION_SCALE: i16 = 255;
/// The bias and 32 pieces must fit 16 bits.
#[cfg(feature = "cli")]
pub(crate) const LARGEST_INPUT_WEIGHT: i16 = i16::MAX / 33;
pub(crate) const SKIP_SCALE: i16 = 64;
/// A clipped sum times a weight of the skip connection must fit 16 bits.
#[cfg(feature = "cli")]
pub(crate) const LARGEST_SKIP_WEIGHT: i16 = 127;
pub(crate) const L1_SCALE: i16 = 64;
/// Four activations times their weights must fit 16 bits.
pub(crate) const LARGEST_L1_WEIGHT: i16 = 63;
/// An activation is cut to 7 bits for the first hidden layer.
pub(super) const L1_SUM_SCALE: f32 = (ACTIVATION_SCALE as f32 * ACTIVATION_SCALE as f32 / 512.0) * L1_SCALE as f32;
/// The expected result of a game is `sigmoid(score / LOGIT)`.
pub(crate) const LOGIT: i32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; LANES]);

impl Block {
    pub(crate) const ZERO: Block = Block([0; LANES]);
}

/// For each neuron of the first hidden layer, the weights of two neurons: each for the side to move and for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct L1Weights(pub(crate) [[i8; 4]; L1]);

/// All that follows the first hidden layer's weights. It is in floating point, with no fused or reordered operation, so
/// every processor gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Tail {
    pub(crate) l1_biases: [f32; L1],
    pub(crate) l2_weights: [[f32; L2]; 2 * L1],
    pub(crate) l2_biases: [f32; L2],
    pub(crate) output_weights: [f32; L2],
}

/// What a `Tail` works out on its way to the logit, which the trainer needs.
pub(crate) struct TailActivations {
    #[cfg(feature = "cli")]
    pub(crate) l1_sums: [f32; L1],
    /// Dual activation: each sum clipped, and then each squared and clipped.
    #[cfg(feature = "cli")]
    pub(crate) l1: [f32; 2 * L1],
    #[cfg(feature = "cli")]
    pub(crate) l2: [f32; L2],
    pub(crate) logit: f32,
}

#[inline(always)]
fn crelu(value: f32) -> f32 {
    let positive = if value > 0.0 { value } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

impl Tail {
    #[inline(always)]
    pub(crate) fn forward(&self, mut l1_sums: [f32; L1]) -> TailActivations {
        let mut l1 = [0.0; 2 * L1];
        for neuron in 0..L1 {
            l1_sums[neuron] += self.l1_biases[neuron];
            l1[neuron] = crelu(l1_sums[neuron]);
            l1[L1 + neuron] = crelu(l1_sums[neuron] * l1_sums[neuron]);
        }
        // Two sums halve the chain of additions.
        let (mut l2, mut of_squares) = (self.l2_biases, [0.0; L2]);
        for input in 0..L1 {
            for neuron in 0..L2 {
                l2[neuron] += l1[input] * self.l2_weights[input][neuron];
                of_squares[neuron] += l1[L1 + input] * self.l2_weights[L1 + input][neuron];
            }
        }
        let mut terms = [0.0; L2];
        for neuron in 0..L2 {
            l2[neuron] = crelu(l2[neuron] + of_squares[neuron]);
            terms[neuron] = l2[neuron] * self.output_weights[neuron];
        }
        let sums: [f32; 8] = std::array::from_fn(|at| (terms[at] + terms[at + 8]) + (terms[at + 16] + terms[at + 24]));
        let logit = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
        TailActivations {
            #[cfg(feature = "cli")]
            l1_sums,
            #[cfg(feature = "cli")]
            l1,
            #[cfg(feature = "cli")]
            l2,
            logit,
        }
    }
}

/// The output bucket of a position, by each side's attacking force.
#[inline(always)]
pub(crate) fn bucket(position: &Position) -> usize {
    let class = |color: Color| {
        let minors = (position.army(color) & (PieceKind::Horse.set() | PieceKind::Cannon.set())).count_ones();
        (position.count(color, PieceKind::Chariot) + minors / 2).min(3) as usize
    };
    4 * class(position.side_to_move()) + class(!position.side_to_move())
}
