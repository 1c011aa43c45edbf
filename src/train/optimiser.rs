//! Adam, on weights that are sums of factors.
//!
//! Rows that ought to be alike, such as a horse's on every square of a rank, share a factor that is added to them all.
//! So a rare placement learns from the common ones. The factors exist only here: the model holds the sums.

use super::learner::Learner;
use crate::board::Placement;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

/// Some parameters with their moments.
struct Adam {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

/// The settings of one step.
#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    /// What each value is first multiplied by.
    kept: f32,
}

impl Adam {
    fn new(values: Vec<f32>) -> Adam {
        Adam { means: vec![0.0; values.len()], squares: vec![0.0; values.len()], values }
    }

    #[inline(always)]
    fn step(&mut self, slopes: &[f32], step: Step) {
        for (((value, mean), square), &slope) in
            self.values.iter_mut().zip(&mut self.means).zip(&mut self.squares).zip(slopes)
        {
            // The tiny terms keep the moments of unused weights from becoming denormal, which is very slow.
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + 1e-20;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + 1e-20;
            *value = *value * step.kept - step.rate * *mean / (square.sqrt() + 1e-4);
        }
    }
}

/// How the rows of a table are alike.
pub(super) struct Sharing {
    /// For each row, the factors that it shares.
    pub(super) groups: Vec<Vec<usize>>,
    /// No weight grows past this.
    pub(super) largest: f32,
    pub(super) decays: bool,
}

impl Sharing {
    /// How many factors `placements` has.
    pub(super) const OF_PLACEMENTS: usize = 7 * (1 + 10 + 9);

    /// A table of one row, which is free.
    pub(super) fn none() -> Sharing {
        Sharing { groups: vec![Vec::new()], largest: f32::INFINITY, decays: false }
    }

    pub(super) fn decaying(groups: Vec<Vec<usize>>) -> Sharing {
        Sharing { groups, largest: f32::INFINITY, decays: true }
    }

    /// For each placement, the factors of its kind, of its kind on its rank, and of its kind on its file.
    pub(super) fn placements() -> Vec<Vec<usize>> {
        Placement::reds()
            .map(|(kind, square)| {
                let (kind, rank, file) = (kind as usize - 1, usize::from(square.rank()), usize::from(square.file()));
                vec![kind, 7 + kind * 10 + rank, 77 + kind * 9 + file]
            })
            .collect()
    }
}

/// One table of the model.
struct Factored {
    row_length: usize,
    /// For each row, the factors that it shares.
    groups: Vec<Vec<usize>>,
    own: Adam,
    shared: Adam,
    shared_slopes: Vec<f32>,
    largest: f32,
    decays: bool,
}

impl Factored {
    fn new(weights: &[f32], Sharing { groups, largest, decays }: Sharing) -> Factored {
        let row_length = weights.len() / groups.len();
        let factors = groups.iter().flatten().max().map_or(0, |last| last + 1);
        let (mut own, mut shared) = (weights.to_vec(), vec![0.0; factors * row_length]);
        // Each factor starts as the mean of what is left of its rows, so that decay pulls rows towards their like.
        for (factor, values) in shared.chunks_mut(row_length).enumerate() {
            let mut rows: Vec<&mut [f32]> = own
                .chunks_mut(row_length)
                .zip(&groups)
                .filter(|(_, of)| of.contains(&factor))
                .map(|(row, _)| row)
                .collect();
            for (index, value) in values.iter_mut().enumerate() {
                *value = rows.iter().map(|row| row[index]).sum::<f32>() / rows.len().max(1) as f32;
                rows.iter_mut().for_each(|row| row[index] -= *value);
            }
        }
        let shared_slopes = vec![0.0; shared.len()];
        Factored { row_length, groups, own: Adam::new(own), shared: Adam::new(shared), shared_slopes, largest, decays }
    }

    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], slopes: &[f32], step: Step) {
        let length = self.row_length;
        self.shared_slopes.fill(0.0);
        for (row, factors) in slopes.chunks_exact(length).zip(&self.groups) {
            for factor in factors {
                add(&mut self.shared_slopes[factor * length..][..length], row);
            }
        }
        self.own.step(slopes, Step { kept: if self.decays { step.kept } else { 1.0 }, ..step });
        self.shared.step(&self.shared_slopes, Step { kept: 1.0, ..step });
        for ((row, own), factors) in
            weights.chunks_exact_mut(length).zip(self.own.values.chunks_exact(length)).zip(&self.groups)
        {
            row.copy_from_slice(own);
            for factor in factors {
                add(row, &self.shared.values[factor * length..][..length]);
            }
        }
        if self.largest.is_finite() {
            weights.iter_mut().for_each(|weight| *weight = weight.clamp(-self.largest, self.largest));
        }
    }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], added: &[f32]) {
    for (sum, added) in sums.iter_mut().zip(added) {
        *sum += added;
    }
}

pub(super) struct Optimiser {
    /// In the order of `Learner::tables`.
    tables: Vec<Factored>,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new<L: Learner>(model: &mut L) -> Optimiser {
        let tables = model.tables().into_iter().zip(L::sharing());
        Optimiser { tables: tables.map(|(weights, sharing)| Factored::new(weights, sharing)).collect(), steps: 0 }
    }

    /// Moves the model against `gradient`.
    #[inline(always)]
    pub(super) fn step<L: Learner>(&mut self, model: &mut L, gradient: &mut L, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let unbiased = (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let step = Step { rate: rate * unbiased, kept: 1.0 - rate * decay };
        for ((table, weights), slopes) in self.tables.iter_mut().zip(model.tables()).zip(gradient.tables()) {
            table.step(weights, slopes, step);
        }
    }
}
