//! The NNUE in training.
//!
//! A step has two halves. First the batch is divided among the threads, which run it forwards and back as far as the
//! feature transformer's sums. Then the transformer is divided among them by columns, so that a column's gradient stays
//! in the cache until its optimiser has used it.
#![expect(clippy::needless_range_loop, reason = "the kernels index several arrays of one length by lane")]

mod backprop;
mod column;
mod growth;
mod head;
#[cfg(test)]
mod tests;

use rand::Rng;
use rayon::prelude::*;

use super::data::{ScoredGame, Slice};
use super::learner::Learner;
use super::optimiser::{Optimiser, Step, Weights};
use super::samples::{self, Sample};
use crate::nnue::shape::{Block, LANES};
use crate::nnue::{INPUT_ROWS, Network, Policy};
use crate::platform::cpu::vectorised;
use backprop::{JOB, Job};
use column::Column;
use head::{Head, HeadOptimisers};

pub(super) struct ValueModel {
    /// One for each block of neurons.
    columns: Vec<Column>,
    head: Head,
    head_optimisers: HeadOptimisers,
    /// Kept from batch to batch, for their memory.
    jobs: Vec<Job>,
    /// That of TD(λ).
    lambda: f32,
}

fn shares(samples: &[Sample]) -> Vec<&[Sample]> {
    samples.chunk_by(|one, other| one.bucket == other.bucket).flat_map(|alike| alike.chunks(JOB)).collect()
}

impl ValueModel {
    /// A model of this width that scores as `network` does, unless it is narrower.
    pub(super) fn new(network: &Network, width: usize, lambda: f32, rng: &mut impl Rng) -> ValueModel {
        let network = growth::reshaped(network, width / LANES, rng);
        let head = Head::of(&network);
        let head_optimisers = HeadOptimisers::new(&head);
        ValueModel { columns: Column::all_of(&network), head, head_optimisers, jobs: Vec::new(), lambda }
    }

    pub(super) fn to_network(&self, weights: Weights, policy: Policy) -> Network {
        let blocks = self.columns.len();
        let (mut biases, mut inputs) = (vec![Block::ZERO; blocks], bytemuck::zeroed_vec(INPUT_ROWS * blocks));
        for (index, column) in self.columns.iter().enumerate() {
            column.export(weights, index, &mut biases, &mut inputs);
        }
        self.head_optimisers.head(weights, blocks).to_network(biases, inputs, policy)
    }

    /// Runs a batch forwards and back as far as the transformer's sums. Returns its loss and the head's gradient.
    fn backpropagate(&mut self, shares: &[&[Sample]]) -> (f64, Head) {
        let ValueModel { columns, head, jobs, .. } = self;
        let blocks = columns.len();
        jobs.resize_with(shares.len().max(jobs.len()), || Job::new(blocks));
        let losses: Vec<f64> = (jobs.par_iter_mut().zip(shares).with_max_len(1))
            .map(|(job, samples)| vectorised!(|cpu| job.run(cpu, columns, head, samples)))
            .collect();
        let mut gradient = Head::zeros(blocks);
        jobs.iter().zip(shares).for_each(|(job, samples)| job.add_to(&mut gradient, usize::from(samples[0].bucket)));
        (losses.into_iter().sum(), gradient)
    }
}

impl Learner for ValueModel {
    type Sample = Sample;

    #[inline(always)]
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
        samples::extract(game, slice, self.lambda, rng, samples);
    }

    /// The squared error of the expected result.
    fn loss(&self, samples: &[Sample]) -> f64 {
        let loss = |samples: &&[Sample]| vectorised!(|cpu| backprop::loss(cpu, &self.columns, &self.head, samples));
        let mut samples = samples.to_vec();
        samples.sort_by_key(|sample| sample.bucket);
        shares(&samples).par_iter().map(loss).collect::<Vec<f64>>().into_iter().sum()
    }

    fn learn(&mut self, batch: &mut [Sample], step: Step) -> f64 {
        batch.sort_unstable_by_key(|sample| sample.bucket);
        let shares = shares(batch);
        let (loss, gradient) = self.backpropagate(&shares);
        let ValueModel { columns, head, head_optimisers, jobs, .. } = self;
        let step_column = |(index, column): (usize, &mut Column)| {
            vectorised!(|_cpu| column.step(&backprop::column_gradient(index, jobs, &shares), step));
        };
        rayon::join(
            || columns.par_iter_mut().enumerate().with_max_len(1).for_each(step_column),
            || vectorised!(|_cpu| head_optimisers.step(head, &gradient, step)),
        );
        loss
    }

    fn optimisers(&mut self) -> Vec<&mut Optimiser> {
        self.columns.iter_mut().map(|column| &mut column.optimiser).chain(&mut self.head_optimisers.0).collect()
    }

    fn refresh(&mut self) {
        self.columns.iter_mut().for_each(Column::refresh);
        self.head = self.head_optimisers.head(Weights::Latest, self.columns.len());
    }
}
