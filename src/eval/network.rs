//! The network's shape and weights.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::{Guide, INPUTS, SITUATIONS, kernels};
use crate::board::{Cell, Color, PieceKind, Placement, Position};
use crate::cpu::Cpu;

pub(crate) const BUCKETS: usize = 16;
/// Neurons are handled this many at a time, so a width is a multiple of it.
pub(crate) const LANES: usize = 64;
pub(crate) const WIDEST: usize = 4096;
/// What 1.0 is among the input weights and the neurons.
pub(crate) const ACTIVATION_ONE: i16 = 255;
/// What 1.0 is among the output weights.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// A neuron times an output weight must fit 16 bits.
pub(crate) const LARGEST_OUTPUT_WEIGHT: i16 = 127;
/// The expected result of a game is `sigmoid(score / LOGIT)`.
pub(crate) const LOGIT: i32 = 200;
pub(crate) const LARGEST_SCORE: i32 = 15_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; LANES]);

impl Block {
    pub(super) const ZERO: Block = Block([0; LANES]);
}

/// Every table of blocks is made of rows, each with one weight for each neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// One row.
    pub(crate) biases: Vec<Block>,
    /// A row for each input.
    pub(crate) inputs: Vec<Block>,
    /// For each bucket, a row for the side to move's neurons and a row for the other side's.
    pub(crate) outputs: Vec<Block>,
    /// In score units, as are `squares`.
    pub(crate) output_biases: [i16; BUCKETS],
    pub(crate) squares: [i16; Placement::PER_SIDE],
    pub(crate) guide: Guide,
}

/// The output layer for a position.
#[inline(always)]
pub(crate) fn bucket(position: &Position) -> usize {
    let class = |color: Color| {
        let minors = (position.army(color) & (PieceKind::Horse.set() | PieceKind::Cannon.set())).count_ones();
        (position.count(color, PieceKind::Chariot) + minors / 2).min(3) as usize
    };
    4 * class(position.side_to_move()) + class(!position.side_to_move())
}

impl Network {
    /// The network that is compiled into the program.
    pub(crate) fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("hanxin.nnue")).expect("the embedded network is tested"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// A network that knows only piece values and a few square bonuses. Training from nothing starts with it.
    pub(crate) fn untrained() -> Network {
        let mut squares = [0; Placement::PER_SIDE];
        for (value, (kind, square)) in squares.iter_mut().zip(Placement::reds()) {
            let (centre, rank) = (4 - i32::from(square.file().abs_diff(4)), i32::from(square.rank()));
            let bonus = match kind {
                PieceKind::King => -Cell::new(Color::Red, kind, 0).value() - 15 * rank,
                PieceKind::Pawn if rank < 5 => -30,
                PieceKind::Pawn if rank < 9 => 20 + 10 * centre,
                PieceKind::Horse => 7 * centre.min(2) + 6 * rank.min(7) - 30,
                PieceKind::Chariot => 4 * centre.min(3) + 6 * rank.min(3) - 20,
                _ => 2 * centre,
            };
            *value = (Cell::new(Color::Red, kind, 0).value() + bonus) as i16;
        }
        let rows = |count: usize| vec![Block::ZERO; count];
        Network {
            biases: rows(1),
            inputs: rows(INPUTS),
            outputs: rows(2 * BUCKETS),
            output_biases: [0; BUCKETS],
            squares,
            guide: Guide::blank(),
        }
    }

    /// Blocks in a row.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.biases.len()
    }

    /// The weights of an input for Red's neurons and for Black's.
    #[inline(always)]
    pub(super) fn rows(&self, input: usize) -> [&[Block]; 2] {
        // A captured piece has no weights, and reading zeros is quicker than a branch.
        static NOTHING: [Block; 2 * WIDEST / LANES] = [Block::ZERO; 2 * WIDEST / LANES];
        let blocks = self.blocks();
        let pair = self.inputs.get((input & !1) * blocks..).filter(|_| input < INPUTS).unwrap_or(&NOTHING);
        [&pair[(input & 1) * blocks..][..blocks], &pair[(!input & 1) * blocks..][..blocks]]
    }

    /// The piece-square term of one input, for Red.
    #[inline(always)]
    pub(super) fn square_value(&self, input: usize) -> i32 {
        let value = self.squares.get(input / (2 * SITUATIONS)).map_or(0, |&value| i32::from(value));
        if input & 1 == 0 { value } else { -value }
    }

    /// The score for the side to move, from Red's neurons followed by Black's and the piece-square term for Red.
    #[inline(always)]
    pub(super) fn output<C: Cpu>(&self, cpu: C, position: &Position, neurons: &[Block], linear: i32) -> i32 {
        let (blocks, bucket, side) = (self.blocks(), bucket(position), position.side_to_move());
        let weights = &self.outputs[2 * bucket * blocks..][..2 * blocks];
        let half = |color: Color| &neurons[color as usize * blocks..][..blocks];
        let sum = kernels::weigh_squares(cpu, [half(side), half(!side)], [&weights[..blocks], &weights[blocks..]]);
        let one = i64::from(ACTIVATION_ONE).pow(2) * i64::from(OUTPUT_ONE);
        let hidden = (i64::from(sum) * i64::from(LOGIT) / one) as i32;
        let linear = if side == Color::Red { linear } else { -linear };
        (hidden + linear + i32::from(self.output_biases[bucket])).clamp(-LARGEST_SCORE, LARGEST_SCORE)
    }
}
