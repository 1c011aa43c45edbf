//! All of the NNUE that follows the feature transformer, in floating point. Scores are in logits.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::board::Placement;
use crate::nnue::shape::{
    BUCKETS, Block, L1, L1_SCALE, L1Weights, LANES, LARGEST_L1_WEIGHT, LARGEST_SKIP_WEIGHT, LOGIT, SKIP_SCALE, Tail,
};
use crate::nnue::{HiddenLayers, Network, Policy};
use crate::train::factoriser::Factoriser;
use crate::train::lanes::{Aligned, dequantised, quantise, quantised};
use crate::train::optimiser::{Optimiser, Step, Weights, into_table};

const TABLES: usize = 5;
/// The hidden layers' weights move the score far less than the others, and at a run's rate would stay all but random.
const HIDDEN_RATE_FACTOR: f32 = 16.0;
const HIDDEN_RATE_CEILING: f32 = 0.003;

/// Weights or their gradients.
pub(super) struct Head {
    /// By bucket, side and block of neurons.
    pub(super) skip: Vec<Aligned>,
    pub(super) l1: Vec<[Aligned; L1]>,
    pub(super) tails: Vec<Tail>,
    pub(super) output_biases: [f32; BUCKETS],
    pub(super) squares: [f32; Placement::PER_SIDE],
}

/// Where the engine keeps the first hidden layer's weights for a lane of a row of `Head::l1`.
fn l1_place(blocks: usize, row: usize, lane: usize) -> (usize, usize) {
    let (bucket, side, block) = (row / (2 * blocks), row / blocks % 2, row % blocks);
    let activation = 2 * ((bucket * blocks + block) * LANES + lane) + side;
    (activation / 4, activation % 4)
}

impl Head {
    pub(super) fn zeros(blocks: usize) -> Head {
        Head {
            skip: bytemuck::zeroed_vec(2 * BUCKETS * blocks),
            l1: bytemuck::zeroed_vec(2 * BUCKETS * blocks),
            tails: bytemuck::zeroed_vec(BUCKETS),
            output_biases: [0.0; _],
            squares: [0.0; _],
        }
    }

    pub(super) fn of(network: &Network) -> Head {
        let logit = |score: i16| f32::from(score) / LOGIT as f32;
        let mut head = Head {
            skip: network.skip.iter().map(|block| Aligned(dequantised(block, SKIP_SCALE))).collect(),
            output_biases: network.output_biases.map(logit),
            squares: network.squares.map(logit),
            ..Head::zeros(network.blocks())
        };
        if let Some(hidden) = &network.hidden {
            head.tails = hidden.tails.to_vec();
            for (row, neurons) in head.l1.iter_mut().enumerate() {
                for lane in 0..LANES {
                    let (entry, byte) = l1_place(network.blocks(), row, lane);
                    for (weights, bytes) in neurons.iter_mut().zip(hidden.l1[entry].0) {
                        weights.0[lane] = f32::from(bytes[byte]) / f32::from(L1_SCALE);
                    }
                }
            }
        }
        head
    }

    pub(super) fn to_network(&self, biases: Vec<Block>, inputs: Vec<Block>, policy: Policy) -> Network {
        let mut skip = vec![Block::ZERO; self.skip.len()];
        skip.iter_mut().zip(&self.skip).for_each(|(block, weights)| quantise(block, &weights.0, SKIP_SCALE));
        let mut l1: Vec<L1Weights> = bytemuck::zeroed_vec(self.l1.len() * LANES / 4);
        for (row, neurons) in self.l1.iter().enumerate() {
            for lane in 0..LANES {
                let (entry, byte) = l1_place(biases.len(), row, lane);
                for (weights, bytes) in neurons.iter().zip(&mut l1[entry].0) {
                    bytes[byte] = quantised(weights.0[lane], L1_SCALE) as i8;
                }
            }
        }
        let hidden = Some(HiddenLayers { l1, tails: Box::new(std::array::from_fn(|bucket| self.tails[bucket])) });
        let score = |logit: f32| (logit * LOGIT as f32).round() as i16;
        let (output_biases, squares) = (self.output_biases.map(score), self.squares.map(score));
        Network { biases, inputs, skip, hidden, output_biases, squares, policy }
    }

    pub(super) fn tables(&self) -> [&[f32]; TABLES] {
        [cast_slice(&self.skip), cast_slice(&self.l1), cast_slice(&self.tails), &self.output_biases, &self.squares]
    }

    pub(super) fn tables_mut(&mut self) -> [&mut [f32]; TABLES] {
        let Head { skip, l1, tails, output_biases, squares } = self;
        [cast_slice_mut(skip), cast_slice_mut(l1), cast_slice_mut(tails), output_biases, squares]
    }
}

/// One for each of `Head::tables`.
pub(super) struct HeadOptimisers(pub(super) Vec<Optimiser>);

impl HeadOptimisers {
    pub(super) fn new(head: &Head) -> HeadOptimisers {
        let mut placements = Factoriser::new(Placement::PER_SIDE);
        placements.share_placements(0..Placement::PER_SIDE);
        let buckets = || Factoriser::alike(BUCKETS);
        let settings = [
            (buckets(), f32::from(LARGEST_SKIP_WEIGHT) / f32::from(SKIP_SCALE)),
            (buckets(), f32::from(LARGEST_L1_WEIGHT) / f32::from(L1_SCALE)),
            (buckets(), f32::MAX),
            (Factoriser::new(1), f32::MAX),
            (placements, f32::MAX),
        ];
        let optimiser = |(weights, (factoriser, limit))| Optimiser::new(weights, Arc::new(factoriser), limit);
        HeadOptimisers(head.tables().into_iter().zip(settings).map(optimiser).collect())
    }

    pub(super) fn head(&self, weights: Weights, blocks: usize) -> Head {
        let mut head = Head::zeros(blocks);
        for (optimiser, table) in self.0.iter().zip(head.tables_mut()) {
            optimiser.each_row(weights, into_table(table));
        }
        head
    }

    #[inline(always)]
    pub(super) fn step(&mut self, head: &mut Head, gradient: &Head, step: Step) {
        let hidden = step.hastened(HIDDEN_RATE_FACTOR, HIDDEN_RATE_CEILING);
        let tables = head.tables_mut().into_iter().zip(gradient.tables()).zip([step, hidden, hidden, step, step]);
        for (optimiser, ((table, slopes), step)) in self.0.iter_mut().zip(tables) {
            optimiser.step(slopes, step, into_table(table));
        }
    }
}
