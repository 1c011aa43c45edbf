//! The network in floating point: its score, its gradient, and the way to and from the quantised one.

use rand::Rng;

use super::data::ScoredGame;
use super::lanes::{Lanes, add};
use super::learner::Learner;
use super::optimiser::Sharing;
use super::samples::{self, Sample, Slice, sigmoid};
use crate::board::Placement;
use crate::eval::{
    ACTIVATION_ONE, BUCKETS, Block, Guide, INPUTS, LANES, LARGEST_OUTPUT_WEIGHT, LOGIT, Network, OUTPUT_ONE, SITUATIONS,
};

/// Weights or their gradients, laid out as in `Network`. Scores are in logits.
///
/// The row of an input in a situation holds only how that differs from its `plain` one, which is added to it.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) biases: Vec<Lanes>,
    pub(super) inputs: Vec<Lanes>,
    pub(super) outputs: Vec<Lanes>,
    pub(super) output_biases: [f32; BUCKETS],
    pub(super) squares: [f32; Placement::PER_SIDE],
    /// How far the targets that it learns look ahead.
    lambda: f32,
}

/// Room for both sides' neurons.
pub(super) struct Scratch(Vec<Lanes>);

/// The input of the same piece on the same square in no situation.
#[inline(always)]
pub(super) fn plain(input: usize) -> usize {
    input - input % (2 * SITUATIONS) + input % 2
}

/// Adds `factor` times its plain row to each of the other rows.
fn add_plain_rows(inputs: &mut [Lanes], factor: f32) {
    let blocks = inputs.len() / INPUTS;
    for input in (0..INPUTS).filter(|&input| plain(input) != input) {
        for block in 0..blocks {
            let added = inputs[plain(input) * blocks + block].map(|weight| factor * weight);
            add(&mut inputs[input * blocks + block], &added);
        }
    }
}

#[inline(always)]
fn placement(input: u16) -> usize {
    usize::from(input) / (2 * SITUATIONS)
}

#[inline(always)]
fn sign(input: u16) -> f32 {
    1.0 - 2.0 * f32::from(input & 1)
}

impl Model {
    pub(super) fn zeros(blocks: usize) -> Model {
        let rows = |count: usize| vec![[0.0; LANES]; count * blocks];
        let (output_biases, squares) = ([0.0; BUCKETS], [0.0; Placement::PER_SIDE]);
        Model { biases: rows(1), inputs: rows(INPUTS), outputs: rows(2 * BUCKETS), output_biases, squares, lambda: 0.0 }
    }

    pub(super) fn with_lambda(self, lambda: f32) -> Model {
        Model { lambda, ..self }
    }

    /// A model that scores as `network` does, and is at least as wide. Neurons that it does not use start at random.
    pub(super) fn from_network(network: &Network, blocks: usize, rng: &mut impl Rng) -> Model {
        let mut model = Model::zeros(blocks);
        let tables = [
            (&mut model.biases, &network.biases, ACTIVATION_ONE),
            (&mut model.inputs, &network.inputs, ACTIVATION_ONE),
            (&mut model.outputs, &network.outputs, OUTPUT_ONE),
        ];
        for (floats, integers, one) in tables {
            for (row, old) in floats.chunks_mut(blocks).zip(integers.chunks(network.blocks())) {
                for (lanes, block) in row.iter_mut().zip(old) {
                    *lanes = block.0.map(|weight| f32::from(weight) / f32::from(one));
                }
            }
        }
        add_plain_rows(&mut model.inputs, -1.0);
        for (block, lane) in (0..blocks * LANES).map(|neuron| (neuron / LANES, neuron % LANES)) {
            if model.outputs.chunks(blocks).all(|row| row[block][lane] == 0.0) {
                model.biases[block][lane] = 0.2;
                for (input, row) in model.inputs.chunks_mut(blocks).enumerate() {
                    row[block][lane] = if plain(input) == input { rng.random_range(-0.07..0.07) } else { 0.0 };
                }
            }
        }
        let logit = |score: i16| f32::from(score) / LOGIT as f32;
        Model { output_biases: network.output_biases.map(logit), squares: network.squares.map(logit), ..model }
    }

    pub(super) fn to_network(&self, guide: Guide) -> Network {
        let quantise = |table: &[Lanes], one: i16, largest: i16| -> Vec<Block> {
            let weight = |weight: f32| ((weight * f32::from(one)).round() as i16).clamp(-largest, largest);
            table.iter().map(|lanes| Block(lanes.map(weight))).collect()
        };
        // The bias and 32 pieces must fit 16 bits.
        let largest_input = i16::MAX / 33;
        let score = |logit: f32| (logit * LOGIT as f32).round() as i16;
        let mut inputs = self.inputs.clone();
        add_plain_rows(&mut inputs, 1.0);
        Network {
            biases: quantise(&self.biases, ACTIVATION_ONE, largest_input),
            inputs: quantise(&inputs, ACTIVATION_ONE, largest_input),
            outputs: quantise(&self.outputs, OUTPUT_ONE, LARGEST_OUTPUT_WEIGHT),
            output_biases: self.output_biases.map(score),
            squares: self.squares.map(score),
            guide,
        }
    }

    /// The score. It leaves the clipped neurons in `scratch`.
    #[inline(always)]
    pub(super) fn forward(&self, sample: &Sample, scratch: &mut Scratch) -> f32 {
        let (blocks, bucket) = (self.biases.len(), usize::from(sample.bucket));
        let mut total = [0.0; 8];
        for (index, neurons) in scratch.0.iter_mut().enumerate() {
            let view = usize::from(index >= blocks);
            let block = index - view * blocks;
            let mut sums = self.biases[block];
            for &input in sample.rows() {
                add(&mut sums, &self.inputs[(usize::from(input) ^ view) * blocks + block]);
            }
            for lane in 0..LANES {
                let positive = if sums[lane] > 0.0 { sums[lane] } else { 0.0 };
                neurons[lane] = if positive < 1.0 { positive } else { 1.0 };
            }
            let weights = self.outputs[2 * bucket * blocks + index].as_chunks::<8>().0;
            for (neurons, weights) in neurons.as_chunks::<8>().0.iter().zip(weights) {
                for lane in 0..8 {
                    total[lane] += neurons[lane] * neurons[lane] * weights[lane];
                }
            }
        }
        let linear: f32 = sample.plain_rows().iter().map(|&row| sign(row) * self.squares[placement(row)]).sum();
        total.iter().sum::<f32>() + linear + self.output_biases[bucket]
    }
}

impl Learner for Model {
    type Sample = Sample;
    type Scratch = Scratch;

    #[inline(always)]
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
        samples::extract(game, slice, self.lambda, rng, samples);
    }

    fn scratch(&self) -> Scratch {
        Scratch(vec![[0.0; LANES]; 2 * self.biases.len()])
    }

    /// The squared error of the expected result.
    fn error(&self, sample: &Sample, scratch: &mut Scratch) -> f32 {
        (sigmoid(self.forward(sample, scratch)) - sample.target).powi(2)
    }

    #[inline(always)]
    fn backward(&self, sample: &Sample, scratch: &mut Scratch, gradient: &mut Model) -> f32 {
        let (blocks, bucket) = (self.biases.len(), usize::from(sample.bucket));
        let expected = sigmoid(self.forward(sample, scratch));
        let error = expected - sample.target;
        let slope = 2.0 * error * expected * (1.0 - expected);
        gradient.output_biases[bucket] += slope;
        for &row in sample.plain_rows() {
            gradient.squares[placement(row)] += sign(row) * slope;
        }
        for (index, neurons) in scratch.0.iter().enumerate() {
            let view = usize::from(index >= blocks);
            let (block, row) = (index - view * blocks, 2 * bucket * blocks + index);
            let (weights, weight_slopes) = (&self.outputs[row], &mut gradient.outputs[row]);
            let mut slopes = [0.0; LANES];
            for lane in 0..LANES {
                let neuron = neurons[lane];
                weight_slopes[lane] += slope * neuron * neuron;
                slopes[lane] = 2.0 * slope * weights[lane] * if neuron < 1.0 { neuron } else { 0.0 };
            }
            add(&mut gradient.biases[block], &slopes);
            for &input in sample.rows() {
                add(&mut gradient.inputs[(usize::from(input) ^ view) * blocks + block], &slopes);
            }
        }
        error * error
    }

    fn tables(&mut self) -> Vec<&mut [f32]> {
        let Model { biases, inputs, outputs, output_biases, squares, .. } = self;
        vec![biases.as_flattened_mut(), inputs.as_flattened_mut(), outputs.as_flattened_mut(), output_biases, squares]
    }

    fn sharing() -> Vec<Sharing> {
        let placements = Sharing::placements();
        // What a situation adds is shared with the same kind in that situation.
        let inputs = (0..INPUTS).map(|input| {
            let (of, situation) = (&placements[input / (2 * SITUATIONS)], input / 2 % SITUATIONS);
            let of_situation = Sharing::OF_PLACEMENTS + of[0] * SITUATIONS + situation;
            let factors = if situation == 0 { of.clone() } else { vec![of_situation] };
            factors.into_iter().map(|factor| 2 * factor + input % 2).collect()
        });
        let inputs = Sharing::decaying(inputs.collect());
        let largest = f32::from(LARGEST_OUTPUT_WEIGHT) / f32::from(OUTPUT_ONE);
        let outputs = Sharing { largest, ..Sharing::decaying((0..2 * BUCKETS).map(|row| vec![row % 2]).collect()) };
        vec![Sharing::none(), inputs, outputs, Sharing::none(), Sharing::decaying(placements)]
    }
}
