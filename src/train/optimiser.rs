//! AdamW on a factorised table of weights, with an exponential moving average (EMA) of them.

use std::sync::Arc;

use super::factoriser::Factoriser;
use super::lanes::add;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
/// Gradients are sums over a batch, not means.
const EPSILON: f32 = 1e-4;
const WARM_UP_STEPS: f32 = 100.0;
/// The average is updated only at every so many steps, which is nearly as good and spares memory traffic.
const AVERAGING_INTERVAL: u64 = 8;
/// The average looks back this many steps, once there have been several times as many.
const AVERAGING_HORIZON: f32 = 1_000.0;

/// The settings of one step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    rate: f32,
    /// What weight decay leaves of a value.
    kept: f32,
    /// How far the average moves.
    averaging: f32,
}

impl Step {
    /// The step of this number, from 1. `decay` is a share of the rate.
    pub(super) fn new(number: u64, rate: f32, decay: f32) -> Step {
        let steps = number as f32;
        let bias_correction = (1.0 - BETA_2.powf(steps)).sqrt() / (1.0 - BETA_1.powf(steps));
        let averaging = (AVERAGING_INTERVAL as f32 / (steps / 4.0).min(AVERAGING_HORIZON)).min(1.0);
        let is_due = number.is_multiple_of(AVERAGING_INTERVAL) || averaging == 1.0;
        Step { rate: rate * bias_correction, kept: 1.0 - rate * decay, averaging: if is_due { averaging } else { 0.0 } }
    }

    /// The step with the moving average left where it is.
    pub(super) fn unaveraged(self) -> Step {
        Step { averaging: 0.0, ..self }
    }

    /// The step at `factor` times the rate, though that raises it to no more than `ceiling`.
    #[inline(always)]
    pub(super) fn hastened(self, factor: f32, ceiling: f32) -> Step {
        Step { rate: (self.rate * factor).min(ceiling).max(self.rate), ..self }
    }
}

/// The share of the rate that a step of this number gets. Adam's first steps are all of full size, and would wreck a
/// trained network.
pub(super) fn warm_up(number: u64) -> f32 {
    (number as f32 / WARM_UP_STEPS).min(1.0)
}

/// Which of its two sets of weights an optimiser is asked for.
#[derive(Clone, Copy)]
pub(super) enum Weights {
    Latest,
    /// These have less of the last batches' noise, and play better while the rate is high.
    Averaged,
}

pub(super) struct Optimiser {
    factoriser: Arc<Factoriser>,
    row_length: usize,
    /// No sum of a row and its factors is given out larger than this.
    limit: f32,
    /// Each row's own part and then the factors, with Adam's two moments and the EMA.
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    averages: Vec<f32>,
}

impl Optimiser {
    pub(super) fn new(weights: &[f32], factoriser: Arc<Factoriser>, limit: f32) -> Optimiser {
        let (values, row_length) = (factoriser.split(weights), weights.len() / factoriser.rows);
        let (means, squares, averages) = (vec![0.0; values.len()], vec![0.0; values.len()], values.clone());
        Optimiser { factoriser, row_length, limit, values, means, squares, averages }
    }

    /// All that a checkpoint must keep.
    pub(super) fn state(&mut self) -> [&mut [f32]; 4] {
        [&mut self.values, &mut self.means, &mut self.squares, &mut self.averages]
    }

    /// Puts both sets of weights this share of the way from the averaged ones to the latest.
    pub(super) fn blend(&mut self, share: f32) {
        for (average, value) in self.averages.iter_mut().zip(&mut self.values) {
            *average += share * (*value - *average);
            *value = *average;
        }
    }

    /// Moves the weights against `gradient`, and shows `emit` each new row.
    #[inline(always)]
    pub(super) fn step(&mut self, gradient: &[f32], step: Step, mut emit: impl FnMut(usize, &[f32])) {
        let (factoriser, length) = (Arc::clone(&self.factoriser), self.row_length);
        let Factoriser { rows, ref parents } = *factoriser;
        // It holds each factor's gradient, and then its sum with its own factors.
        let mut factors = vec![0.0; (parents.len() - rows) * length];
        for (row, parents) in parents.iter().enumerate() {
            let first = (row + 1).max(rows);
            let (earlier, later) = factors.split_at_mut((first - rows) * length);
            let slopes = if row < rows { &gradient[row * length..] } else { &earlier[(row - rows) * length..] };
            for parent in parents {
                add(&mut later[(parent - first) * length..][..length], slopes);
            }
        }
        let mut sums = vec![0.0; length];
        for row in (rows..parents.len()).rev().chain(0..rows) {
            let slopes = if row < rows { &gradient[row * length..] } else { &factors[(row - rows) * length..] };
            // A row decays towards its factors, and one that has none is free.
            self.adam(row, slopes, Step { kept: if parents[row].is_empty() { 1.0 } else { step.kept }, ..step });
            self.sum_up(row, &self.values, &mut factors, &mut sums);
            if row < rows {
                emit(row, &sums);
            }
        }
    }

    #[inline(always)]
    fn adam(&mut self, row: usize, slopes: &[f32], step: Step) {
        let range = row * self.row_length..(row + 1) * self.row_length;
        let values = &mut self.values[range.clone()];
        let moments = self.means[range.clone()].iter_mut().zip(&mut self.squares[range.clone()]);
        for ((value, (mean, square)), &slope) in values.iter_mut().zip(moments).zip(slopes) {
            // The tiny terms keep the numbers of unused weights from becoming denormal, which is very slow.
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope + 1e-20;
            *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope + 1e-20;
            *value = *value * step.kept - step.rate * *mean / (square.sqrt() + EPSILON);
        }
        if step.averaging > 0.0 {
            for (average, value) in self.averages[range].iter_mut().zip(values) {
                *average += step.averaging * (*value - *average);
            }
        }
    }

    /// Adds a row to its factors, whose own sums are in `factors` by now.
    #[inline(always)]
    fn sum_up(&self, row: usize, values: &[f32], factors: &mut [f32], sums: &mut [f32]) {
        let (rows, length) = (self.factoriser.rows, self.row_length);
        sums.copy_from_slice(&values[row * length..][..length]);
        for parent in &self.factoriser.parents[row] {
            add(sums, &factors[(parent - rows) * length..]);
        }
        if row >= rows {
            return factors[(row - rows) * length..][..length].copy_from_slice(sums);
        }
        for sum in sums {
            let capped = if *sum < self.limit { *sum } else { self.limit };
            *sum = if capped > -self.limit { capped } else { -self.limit };
        }
    }

    /// Shows `emit` each row, with its factors added.
    pub(super) fn each_row(&self, weights: Weights, mut emit: impl FnMut(usize, &[f32])) {
        let values = match weights {
            Weights::Latest => &self.values,
            Weights::Averaged => &self.averages,
        };
        let (rows, all) = (self.factoriser.rows, self.factoriser.parents.len());
        let (mut factors, mut sums) = (vec![0.0; (all - rows) * self.row_length], vec![0.0; self.row_length]);
        for row in (rows..all).rev().chain(0..rows) {
            self.sum_up(row, values, &mut factors, &mut sums);
            if row < rows {
                emit(row, &sums);
            }
        }
    }
}

/// Copies rows that an optimiser gives out into a table.
#[inline(always)]
pub(super) fn into_table(table: &mut [f32]) -> impl FnMut(usize, &[f32]) {
    move |row, weights| table[row * weights.len()..][..weights.len()].copy_from_slice(weights)
}
