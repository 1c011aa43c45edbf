//! The forward pass, and backpropagation as far as the feature transformer's sums, for samples of one bucket.
//!
//! Each loop takes a block of neurons through a tile of samples, so that the block's weights stay in the cache.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::column::{BIAS, Column, ROWS};
use super::head::Head;
use crate::board::Placement;
use crate::nnue::SITUATIONS;
use crate::nnue::shape::{ACTIVATION_SCALE, Block, L1, L2, LANES, Tail, TailActivations};
use crate::platform::cpu::Cpu;
use crate::train::lanes::{Aligned, Lanes, add, add_dot, axpy, total};
use crate::train::samples::{Sample, sigmoid};

/// A thread takes this many samples at a time, all of one bucket.
pub(super) const JOB: usize = 512;
const TILE: usize = 32;
/// A neuron feeds the first hidden layer, and then the skip connection.
const FAN_OUT: usize = L1 + 1;
const UNIT: f32 = 1.0 / ACTIVATION_SCALE as f32;

/// For each sample of a tile, a column's clipped sums for the side to move and for the other.
type Clipped = [[Block; 2]; TILE];

/// Slopes are kept as bfloat16, since they are the bulk of the memory traffic.
#[inline(always)]
fn narrowed(slope: f32) -> i16 {
    (slope.to_bits().wrapping_add(0x8000) >> 16) as i16
}

#[inline(always)]
fn widened(slopes: &Block) -> Lanes {
    let mut lanes = [0.0; LANES];
    for lane in 0..LANES {
        lanes[lane] = f32::from_bits(u32::from(slopes.0[lane] as u16) << 16);
    }
    lanes
}

#[inline(always)]
fn screlu(clipped: &Block) -> Lanes {
    let mut lanes = [0.0; LANES];
    for lane in 0..LANES {
        lanes[lane] = f32::from((clipped.0[lane] as u16).wrapping_mul(clipped.0[lane] as u16)) * (UNIT * UNIT);
    }
    lanes
}

/// An input's row among the piece-square values, and its sign.
#[inline(always)]
fn square(input: u16) -> (usize, f32) {
    (usize::from(input) / (2 * SITUATIONS), 1.0 - 2.0 * f32::from(input & 1))
}

/// Shows `visit` each sample's index, hidden layers and logit, and leaves the transformer's sums in `clipped`.
#[inline(always)]
pub(super) fn forward<C: Cpu>(
    (columns, head): (&[Column], &Head),
    tile: &[Sample],
    clipped: &mut [Clipped],
    mut visit: impl FnMut(usize, &TailActivations, f32),
) {
    let (blocks, bucket) = (columns.len(), usize::from(tile[0].bucket));
    for (column, clipped) in columns.iter().zip(clipped.iter_mut()) {
        for (sample, clipped) in tile.iter().zip(clipped) {
            column.forward(sample, clipped);
        }
    }
    let mut sums = [[[0.0; 8]; FAN_OUT]; TILE];
    for row in 0..2 * blocks {
        let (side, block) = (row / blocks, row % blocks);
        let (l1, skip) = (&head.l1[2 * blocks * bucket + row], &head.skip[2 * blocks * bucket + row]);
        for (index, sums) in sums[..tile.len()].iter_mut().enumerate() {
            let neurons = screlu(&clipped[block][index][side]);
            for output in 0..FAN_OUT {
                sums[output] = add_dot::<C, _>(sums[output], &neurons, &l1.get(output).unwrap_or(skip).0);
            }
        }
    }
    for (index, (sample, sums)) in tile.iter().zip(&sums).enumerate() {
        let hidden = head.tails[bucket].forward(std::array::from_fn(|neuron| total(sums[neuron])));
        let linear: f32 = sample.inputs().iter().map(|&input| head.squares[square(input).0] * square(input).1).sum();
        visit(index, &hidden, hidden.logit + total(sums[L1]) + linear + head.output_biases[bucket]);
    }
}

#[inline(always)]
pub(super) fn loss<C: Cpu>(_proof: C, columns: &[Column], head: &Head, samples: &[Sample]) -> f64 {
    let (mut clipped, mut loss) = (bytemuck::zeroed_vec(columns.len()), 0.0);
    for tile in samples.chunks(TILE) {
        forward::<C>((columns, head), tile, &mut clipped, |index, _, logit| {
            loss += f64::from(sigmoid(logit * tile[index].fade()) - tile[index].target).powi(2);
        });
    }
    loss
}

/// Adds to a tail's gradient, and returns the slopes of the first hidden layer's sums.
#[inline(always)]
fn tail_backward<C: Cpu>(tail: &Tail, hidden: &TailActivations, slope: f32, gradient: &mut Tail) -> [f32; L1] {
    let unless_clipped = |value: f32, slope: f32| if (value > 0.0) & (value < 1.0) { slope } else { 0.0 };
    axpy::<C, _>(&mut gradient.output_weights, slope, &hidden.l2);
    let mut l2_slopes = [0.0; L2];
    for neuron in 0..L2 {
        l2_slopes[neuron] = unless_clipped(hidden.l2[neuron], slope * tail.output_weights[neuron]);
    }
    add(&mut gradient.l2_biases, &l2_slopes);
    let mut l1_slopes = [0.0; 2 * L1];
    for input in 0..2 * L1 {
        axpy::<C, _>(&mut gradient.l2_weights[input], hidden.l1[input], &l2_slopes);
        l1_slopes[input] = total(add_dot::<C, _>([0.0; 8], &l2_slopes, &tail.l2_weights[input]));
    }
    let mut slopes = [0.0; L1];
    for neuron in 0..L1 {
        slopes[neuron] = unless_clipped(hidden.l1[neuron], l1_slopes[neuron])
            + unless_clipped(hidden.l1[L1 + neuron], 2.0 * hidden.l1_sums[neuron] * l1_slopes[L1 + neuron]);
    }
    add(&mut gradient.l1_biases, &slopes);
    slopes
}

/// One thread's share of a batch.
pub(super) struct Job {
    clipped: Vec<Clipped>,
    /// The slopes of the transformer's sums: by column, sample and side.
    slopes: Vec<[Block; 2]>,
    /// The gradient of the head, for this bucket.
    fan_out: Vec<[Aligned; FAN_OUT]>,
    tail: Tail,
    output_bias: f32,
    squares: [f32; Placement::PER_SIDE],
}

impl Job {
    pub(super) fn new(blocks: usize) -> Job {
        Job {
            clipped: bytemuck::zeroed_vec(blocks),
            slopes: bytemuck::zeroed_vec(blocks * JOB),
            fan_out: bytemuck::zeroed_vec(2 * blocks),
            tail: Tail::zeroed(),
            output_bias: 0.0,
            squares: [0.0; _],
        }
    }

    #[inline(always)]
    fn slopes(&self, column: usize) -> &[[Block; 2]] {
        &self.slopes[column * JOB..][..JOB]
    }

    pub(super) fn add_to(&self, gradient: &mut Head, bucket: usize) {
        for (row, slopes) in (bucket * self.fan_out.len()..).zip(&self.fan_out) {
            add(cast_slice_mut(&mut gradient.l1[row]), cast_slice(&slopes[..L1]));
            add(&mut gradient.skip[row].0, &slopes[L1].0);
        }
        add(cast_slice_mut(&mut gradient.tails[bucket..=bucket]), cast_slice(&[self.tail]));
        gradient.output_biases[bucket] += self.output_bias;
        add(&mut gradient.squares, &self.squares);
    }

    /// Returns the loss.
    #[inline(always)]
    pub(super) fn run<C: Cpu>(&mut self, _proof: C, columns: &[Column], head: &Head, samples: &[Sample]) -> f64 {
        bytemuck::fill_zeroes(&mut self.fan_out);
        (self.tail, self.output_bias, self.squares) = (Tail::zeroed(), 0.0, [0.0; _]);
        let (bucket, mut loss) = (usize::from(samples[0].bucket), 0.0);
        for (tile, first) in samples.chunks(TILE).zip((0..).step_by(TILE)) {
            let mut slopes = [[0.0; FAN_OUT]; TILE];
            forward::<C>(
                (columns, head),
                tile,
                &mut self.clipped,
                #[inline(always)]
                |index, hidden, logit| {
                    let fade = tile[index].fade();
                    let expected = sigmoid(logit * fade);
                    let error = expected - tile[index].target;
                    let slope = 2.0 * error * expected * (1.0 - expected) * fade;
                    loss += f64::from(error * error);
                    self.output_bias += slope;
                    for &input in tile[index].inputs() {
                        self.squares[square(input).0] += square(input).1 * slope;
                    }
                    let l1_slopes = tail_backward::<C>(&head.tails[bucket], hidden, slope, &mut self.tail);
                    slopes[index][..L1].copy_from_slice(&l1_slopes);
                    slopes[index][L1] = slope;
                },
            );
            self.backward::<C>(head, bucket, &slopes[..tile.len()], first);
        }
        loss
    }

    /// From the slopes of what a tile's neurons feed, to those weights' gradient and the slopes of the neurons' sums.
    #[inline(always)]
    fn backward<C: Cpu>(&mut self, head: &Head, bucket: usize, slopes: &[[f32; FAN_OUT]], first: usize) {
        let (blocks, mut neurons) = (self.fan_out.len() / 2, [Aligned::ZERO; TILE]);
        for (row, gradient) in self.fan_out.iter_mut().enumerate() {
            let (side, block) = (row / blocks, row % blocks);
            let (l1, skip) = (&head.l1[2 * blocks * bucket + row], &head.skip[2 * blocks * bucket + row]);
            for (index, (slopes, neurons)) in slopes.iter().zip(&mut neurons).enumerate() {
                let mut neuron_slopes = [0.0; LANES];
                for (output, &slope) in slopes.iter().enumerate() {
                    axpy::<C, _>(&mut neuron_slopes, slope * (2.0 * UNIT), &l1.get(output).unwrap_or(skip).0);
                }
                let (clipped, mut narrow) = (&self.clipped[block][index][side], Block::ZERO);
                neurons.0 = screlu(clipped);
                for lane in 0..LANES {
                    // A mask, since a choice here is compiled to a branch.
                    let is_free = clipped.0[lane] < ACTIVATION_SCALE;
                    narrow.0[lane] = narrowed(neuron_slopes[lane] * f32::from(clipped.0[lane])) & -i16::from(is_free);
                }
                self.slopes[block * JOB + first + index][side] = narrow;
            }
            for (output, gradient) in gradient.iter_mut().enumerate() {
                let mut sums = gradient.0;
                for (slopes, neurons) in slopes.iter().zip(&neurons) {
                    axpy::<C, _>(&mut sums, slopes[output], &neurons.0);
                }
                gradient.0 = sums;
            }
        }
    }
}

/// The gradient of the column of this index, from the slopes that the jobs left for its sums.
#[inline(always)]
pub(super) fn column_gradient(index: usize, jobs: &[Job], shares: &[&[Sample]]) -> Vec<Aligned> {
    let mut gradient = vec![Aligned::ZERO; ROWS];
    for (job, samples) in jobs.iter().zip(shares) {
        for (sample, slopes) in samples.iter().zip(job.slopes(index)) {
            for (side, slopes) in slopes.iter().enumerate() {
                let slopes = widened(slopes);
                add(&mut gradient[BIAS].0, &slopes);
                for &input in sample.inputs() {
                    add(&mut gradient[usize::from(input) ^ side].0, &slopes);
                }
            }
        }
    }
    gradient
}
