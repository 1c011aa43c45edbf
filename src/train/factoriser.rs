//! The factoriser: rows of weights that ought to be alike share factors, which are added to them all.
//!
//! So a rare input learns from the common ones. Factors exist only while training: a network holds the sums.

use crate::board::Placement;
use crate::nnue::{INPUTS, SITUATIONS};

const KINDS: usize = 7;

/// A table's rows and then its factors, each with the factors that it shares, which always come later.
pub(super) struct Factoriser {
    pub(super) rows: usize,
    pub(super) parents: Vec<Vec<usize>>,
}

impl Factoriser {
    /// Rows that share nothing yet.
    pub(super) fn new(rows: usize) -> Factoriser {
        Factoriser { rows, parents: vec![Vec::new(); rows] }
    }

    /// Rows that all share one factor.
    pub(super) fn alike(rows: usize) -> Factoriser {
        let mut factoriser = Factoriser::new(rows);
        factoriser.share(0..rows, 1, |_| 0);
        factoriser
    }

    /// Adds `count` factors, and gives each of `rows` the one that `choose` picks by its place among them.
    pub(super) fn share(
        &mut self,
        rows: impl Iterator<Item = usize>,
        count: usize,
        choose: impl Fn(usize) -> usize,
    ) -> usize {
        let first = self.parents.len();
        rows.enumerate().for_each(|(index, row)| self.parents[row].push(first + choose(index)));
        self.parents.resize(first + count, Vec::new());
        first
    }

    /// A row for each placement shares with its kind, its kind on its rank, and its kind on its file.
    pub(super) fn share_placements(&mut self, rows: impl Iterator<Item = usize> + Clone) {
        let placements: Vec<_> = Placement::reds().map(|(kind, square)| (kind as usize - 1, square)).collect();
        self.share(rows.clone(), KINDS, |at| placements[at].0);
        self.share(rows.clone(), KINDS * 10, |at| placements[at].0 * 10 + usize::from(placements[at].1.rank()));
        self.share(rows, KINDS * 9, |at| placements[at].0 * 9 + usize::from(placements[at].1.file()));
    }

    /// A row for each placement in each situation shares with its placement, and with its kind in that situation.
    pub(super) fn share_situations(&mut self, rows: impl Iterator<Item = usize> + Clone) {
        let kinds: Vec<_> = Placement::reds().map(|(kind, _)| kind as usize - 1).collect();
        self.share(rows.clone(), KINDS * SITUATIONS, |at| kinds[at / SITUATIONS] * SITUATIONS + at % SITUATIONS);
        let first = self.share(rows, Placement::PER_SIDE, |at| at / SITUATIONS);
        self.share_placements(first..first + Placement::PER_SIDE);
    }

    /// The first rows are the NNUE's inputs, in which one's own pieces and the enemy's alternate.
    pub(super) fn share_inputs(&mut self) {
        for side in 0..2 {
            self.share_situations((side..INPUTS).step_by(2));
        }
    }

    /// Splits rows into own parts and factors. A factor is the mean of what its rows have left, so that weight decay
    /// pulls a row towards its like.
    pub(super) fn split(&self, weights: &[f32]) -> Vec<f32> {
        let (length, mut children) = (weights.len() / self.rows, vec![Vec::new(); self.parents.len()]);
        for (row, parents) in self.parents.iter().enumerate() {
            parents.iter().for_each(|&parent| children[parent].push(row));
        }
        let mut values = weights.to_vec();
        values.resize(self.parents.len() * length, 0.0);
        for (factor, rows) in children.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            for index in 0..length {
                let mean = rows.iter().map(|row| values[row * length + index]).sum::<f32>() / rows.len() as f32;
                rows.iter().for_each(|row| values[row * length + index] -= mean);
                values[factor * length + index] = mean;
            }
        }
        values
    }
}
