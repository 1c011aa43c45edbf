//! Refitting: when the curve has flattened, a few passes over many generations' games, at a high and falling rate.
//! If some of the games are shallow, it finishes with passes over the others alone, at a low rate.
//!
//! A refit goes one slice of the plies at a time, with checkpoints between. The moving average holds the weights that
//! it began with, so a checkpoint needs no third set.

use std::path::PathBuf;

use rand_xoshiro::Xoshiro256PlusPlus;

use super::archive;
use super::checkpoint::{Progress, Refit};
use super::folder::Folder;
use super::models::Models;
use crate::train::data::{Dataset, Place, Slice};
use crate::train::passes::MOST_SLICES;

/// The generations from one refit to the next.
const INTERVAL: u64 = 64;
/// The fewest and the most that one reads. A refit to half as many as the fewest gains nothing.
const SHORTEST_WINDOW: u64 = 128;
pub(super) const LONGEST_WINDOW: u64 = 192;
const PASSES: usize = 3;
/// Shallow games leave a bias, which these passes over the deeper ones take out.
const FINISHING_PASSES: usize = 2;
const FINISHING_RATE_FACTOR: f32 = 0.8;
const MAIN_SLICES: usize = PASSES * MOST_SLICES;
const SLICES: usize = (PASSES + FINISHING_PASSES) * MOST_SLICES;
const RATE_FACTOR: f32 = 5.0;
const RATE_CEILING: f32 = 0.0005;
/// How far the weights go towards a refit's end, which has also learnt some of the games' luck.
const BLEND: f32 = 0.6;

/// A pass of a refit that has ended.
pub(crate) struct RefitPass {
    pub(crate) number: usize,
    pub(crate) of: usize,
    pub(crate) generations: u64,
}

/// The refit that is due now, if any. `generation` is the positions of one.
pub(super) fn due(progress: &Progress, generation: u64) -> Option<Refit> {
    // The games of a much weaker network would pull this one back.
    let promotions = progress.curve.iter().rev().filter(|point| point.is_promoted());
    let since = promotions.map(|point| point.positions).nth(1).unwrap_or(0);
    let window = (progress.positions.saturating_sub(since) / generation).min(progress.generations);
    let waited = progress.generations.saturating_sub(progress.refit.after);
    let refit = Refit { after: progress.generations, window: window.min(LONGEST_WINDOW), slices_left: SLICES };
    (window >= SHORTEST_WINDOW && waited >= INTERVAL).then_some(refit)
}

/// The games of a refit.
pub(super) struct Games {
    dataset: Dataset,
    places: Vec<Place>,
}

impl Games {
    pub(super) fn open(folder: &Folder, Refit { after, window, .. }: Refit) -> anyhow::Result<Games> {
        let files = |count: u64| -> Vec<PathBuf> {
            let generations = (after.saturating_sub(count.min(LONGEST_WINDOW))..after).rev();
            generations.filter_map(|generation| Some(archive::find(folder, generation)?.0)).collect()
        };
        // The newest come twice, since earlier refits have met the others.
        let (dataset, newest) = (Dataset::open(&files(window))?, files(INTERVAL).len());
        let again = dataset.places.iter().take_while(|place| (place.file as usize) < newest);
        let places = dataset.places.iter().chain(again).copied().collect();
        Ok(Games { dataset, places })
    }

    /// Takes the refit one slice further. Returns the number of samples, and the pass if that ends one.
    pub(super) fn learn_slice(
        &self,
        models: &mut Models,
        progress: &mut Progress,
        run_rate: f32,
        mut rng: Xoshiro256PlusPlus,
    ) -> anyhow::Result<(u64, Option<RefitPass>)> {
        let done = SLICES.saturating_sub(progress.refit.slices_left);
        (0..=done).for_each(|_| rng.jump());
        let (mut places, stage, first_rate, blend) = if done < MAIN_SLICES {
            (self.places.clone(), 0..MAIN_SLICES, (run_rate * RATE_FACTOR).min(RATE_CEILING).max(run_rate), BLEND)
        } else {
            let deep = self.dataset.places.iter().filter(|place| !place.is_shallow);
            (deep.copied().collect(), MAIN_SLICES..SLICES, run_rate * FINISHING_RATE_FACTOR, 1.0)
        };
        let rate = |share: f32| first_rate * (1.0 - ((done - stage.start) as f32 + share) / stage.len() as f32);
        let slice = Slice { first: done % MOST_SLICES, of: MOST_SLICES };
        let samples = models.refit((&self.dataset, &mut places), slice, &mut progress.steps[0], rate, &mut rng)?;
        if done + 1 == stage.end {
            models.blend(blend);
        }

        let of = PASSES + FINISHING_PASSES * usize::from(self.places.iter().any(|place| place.is_shallow));
        progress.refit.slices_left = if done + 1 < of * MOST_SLICES { SLICES - done - 1 } else { 0 };
        let pass = RefitPass { number: done / MOST_SLICES + 1, of, generations: progress.refit.window };
        Ok((samples, (slice.first + 1 == MOST_SLICES).then_some(pass)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runs::stats::Pentanomial;
    use crate::train::run::curve::Point;

    #[test]
    fn a_refit_waits_for_a_flat_curve_and_reads_no_games_of_much_weaker_networks() {
        for (generations, last_refit, promotions, window) in [
            (127, 0, &[][..], None),
            (128, 0, &[], Some(128)),
            (128, 0, &[50], Some(128)),
            (128, 0, &[10, 50], None),
            (138, 0, &[5, 10, 50], Some(128)),
            (191, 128, &[], None),
            (192, 128, &[30, 128], Some(162)),
            (640, 576, &[128], Some(192)),
        ] {
            let point = |generation: u64, pairs| Point {
                seconds: 0.0,
                positions: 10 * generation,
                against_start: Pentanomial(pairs),
                against_best: Pentanomial(pairs),
            };
            let promoted = promotions.iter().map(|&generation| point(generation, [0, 0, 10, 20, 10]));
            let progress = Progress {
                generations,
                positions: 10 * generations,
                curve: promoted.chain([point(generations, [0, 10, 20, 10, 0])]).collect(),
                refit: Refit { after: last_refit, ..Refit::default() },
                ..Progress::default()
            };
            assert_eq!(due(&progress, 10).map(|refit| refit.window), window, "{generations} {promotions:?}");
        }
    }
}
