//! The feature transformer in training, in columns of 64 sums.
//!
//! The forward pass reads the quantised weights, as the engine does. That is half the memory traffic, and makes the
//! training quantisation-aware.

use std::sync::Arc;

use crate::nnue::shape::{ACTIVATION_SCALE, Block, LANES, LARGEST_INPUT_WEIGHT};
use crate::nnue::{INPUTS, Network};
use crate::train::factoriser::Factoriser;
use crate::train::lanes::{Aligned, dequantised, quantise};
use crate::train::optimiser::{Optimiser, Step, Weights};
use crate::train::samples::Sample;

/// The biases' row comes after the inputs'.
pub(super) const BIAS: usize = INPUTS;
pub(super) const ROWS: usize = INPUTS + 1;

pub(super) struct Column {
    pub(super) weights: Box<[Block; ROWS]>,
    pub(super) optimiser: Optimiser,
}

impl Column {
    pub(super) fn all_of(network: &Network) -> Vec<Column> {
        let mut factoriser = Factoriser::new(ROWS);
        factoriser.share_inputs();
        let (factoriser, blocks) = (Arc::new(factoriser), network.blocks());
        let column = |index: usize| {
            let mut weights: Box<[Block; ROWS]> = bytemuck::zeroed_box();
            for (row, blocks) in network.inputs.chunks(blocks).take(INPUTS).chain([&network.biases[..]]).enumerate() {
                weights[row] = blocks[index];
            }
            let floats: Vec<f32> = weights.iter().flat_map(|block| dequantised(block, ACTIVATION_SCALE)).collect();
            let limit = f32::from(LARGEST_INPUT_WEIGHT) / f32::from(ACTIVATION_SCALE);
            Column { weights, optimiser: Optimiser::new(&floats, Arc::clone(&factoriser), limit) }
        };
        (0..blocks).map(column).collect()
    }

    /// Writes the column of this index into a network's tables.
    pub(super) fn export(&self, weights: Weights, index: usize, biases: &mut [Block], inputs: &mut [Block]) {
        let blocks = biases.len();
        self.optimiser.each_row(weights, |row, floats| {
            let row = if row == BIAS { &mut *biases } else { &mut inputs[row * blocks..] };
            quantise(&mut row[index], floats, ACTIVATION_SCALE);
        });
    }

    pub(super) fn refresh(&mut self) {
        let Column { weights, optimiser } = self;
        optimiser.each_row(Weights::Latest, |row, floats| quantise(&mut weights[row], floats, ACTIVATION_SCALE));
    }

    /// The clipped sums of the side to move and of the other.
    #[inline(always)]
    pub(super) fn forward(&self, sample: &Sample, clipped: &mut [Block; 2]) {
        let mut sums = [self.weights[BIAS]; 2];
        for &input in sample.inputs() {
            for side in 0..2 {
                let row = &self.weights[usize::from(input) ^ side];
                for lane in 0..LANES {
                    sums[side].0[lane] = sums[side].0[lane].wrapping_add(row.0[lane]);
                }
            }
        }
        for side in 0..2 {
            for lane in 0..LANES {
                clipped[side].0[lane] = sums[side].0[lane].clamp(0, ACTIVATION_SCALE);
            }
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, gradient: &[Aligned], step: Step) {
        let Column { weights, optimiser } = self;
        optimiser.step(
            bytemuck::cast_slice(gradient),
            step,
            #[inline(always)]
            |row, floats| quantise(&mut weights[row], floats, ACTIVATION_SCALE),
        );
    }
}
