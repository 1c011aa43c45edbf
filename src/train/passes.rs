//! Passes over the games: reading and shuffling their positions, and learning from them in batches.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::data::{Dataset, Place, Slice};
use super::learner::{BATCH, Learner};
use super::optimiser::{Step, warm_up};
use crate::platform::cpu::{Cpu, with_best_cpu};

/// Games are drawn in a random order, and this many of their positions at a time are shuffled again.
const POOL: usize = 1 << 20;
/// A game's positions share their luck, and a network that meets them together learns that luck. So a pass reads the
/// games up to this many times, and takes other plies each time.
pub(super) const MOST_SLICES: usize = 7;
/// The pool is filled in rounds of so many shares, each of so many games and read by one thread.
const SHARES: usize = 32;
const SHARE: usize = 64;
/// One game in this many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 100;
const MOST_HELD_OUT: usize = 4_000;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) epochs: u32,
    /// The first learning rate. It falls in a straight line to zero.
    pub(crate) rate: f32,
    pub(crate) decay: f32,
}

/// A pass that has ended, with its mean errors.
pub(crate) struct Pass {
    pub(crate) number: u32,
    pub(crate) fitted: f64,
    pub(crate) held_out: Option<f64>,
}

/// Fits a model, and hands it to `report` after each pass. `advance` is told of the positions read.
pub(super) fn run<L: Learner>(
    mut model: L,
    dataset: &Dataset,
    schedule: Schedule,
    rng: &mut impl Rng,
    advance: impl Fn(u64),
    mut report: impl FnMut(Pass, &L) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let spacing = HELD_OUT.max(dataset.places.len() / MOST_HELD_OUT);
    let (mut held_out, mut places): (Vec<L::Sample>, Vec<Place>) = (Vec::new(), Vec::new());
    for (&place, number) in dataset.places.iter().zip(1..) {
        if number % spacing == 0 {
            model.extract(&dataset.read(place, Slice::WHOLE)?, Slice::WHOLE, rng, &mut held_out);
        } else {
            places.push(place);
        }
    }

    let slices = (dataset.positions() / POOL as u64).clamp(1, MOST_SLICES as u64) as usize;
    let (total, mut done, mut steps) = (places.len() as f32 * slices as f32 * schedule.epochs as f32, 0_usize, 0_u64);
    for number in 1..=schedule.epochs {
        let (mut error, mut count) = (0.0, 0);
        for slice in (0..slices).map(|first| Slice { first, of: slices }) {
            let step = |games: usize| {
                let progress = (done + games) as f32 / total;
                steps += 1;
                // A short fit warms up within its first tenth.
                let rate = schedule.rate * warm_up(steps).max(10.0 * progress).min(1.0) * (1.0 - progress);
                Step::new(steps, rate, schedule.decay)
            };
            let (samples, loss) = learn_slice(&mut model, (dataset, &mut places), slice, step, rng, &advance)?;
            (done, count, error) = (done + places.len(), count + samples, error + loss);
        }
        let fitted = error / count.max(1) as f64;
        let held_out = (!held_out.is_empty()).then(|| model.loss(&held_out) / held_out.len() as f64);
        report(Pass { number, fitted, held_out }, &model)?;
    }
    Ok(())
}

/// Learns from one slice of some games, in a random order. `step` is told how many of the games are done, and `advance`
/// of the positions read. Returns the number of samples and the sum of their losses.
pub(super) fn learn_slice<L: Learner>(
    model: &mut L,
    (dataset, places): (&Dataset, &mut [Place]),
    slice: Slice,
    mut step: impl FnMut(usize) -> Step,
    rng: &mut impl Rng,
    advance: impl Fn(u64),
) -> anyhow::Result<(u64, f64)> {
    places.shuffle(rng);
    let (mut pool, mut done, mut count, mut loss) = (Vec::new(), 0, 0, 0.0);
    while done < places.len() {
        let games = refill(model, &mut pool, (dataset, &places[done..]), slice, rng)?;
        let pooled = pool.len();
        for (index, batch) in pool.chunks_mut(BATCH).enumerate() {
            loss += model.learn(batch, step(done + games * index * BATCH / pooled));
        }
        let positions: u64 = places[done..][..games].iter().map(|place| u64::from(place.plies)).sum();
        advance(positions / slice.of as u64);
        (done, count) = (done + games, count + pooled as u64);
    }
    Ok((count, loss))
}

/// Fills the pool from the first of some games and shuffles it. Returns how many games that took.
fn refill<L: Learner>(
    model: &L,
    pool: &mut Vec<L::Sample>,
    (dataset, places): (&Dataset, &[Place]),
    slice: Slice,
    rng: &mut impl Rng,
) -> anyhow::Result<usize> {
    let mut games = 0;
    pool.clear();
    for round in places.chunks(SHARES * SHARE) {
        // Each share has its own seed, so that the pool is the same on any number of threads.
        let shares: Vec<(&[Place], u64)> = round.chunks(SHARE).map(|share| (share, rng.random())).collect();
        let read = shares.into_par_iter().map(|(share, seed)| samples_of(model, (dataset, share), slice, seed));
        pool.extend(read.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten());
        games += round.len();
        if pool.len() >= POOL {
            break;
        }
    }
    pool.shuffle(rng);
    Ok(games)
}

fn samples_of<L: Learner>(
    model: &L,
    (dataset, places): (&Dataset, &[Place]),
    slice: Slice,
    seed: u64,
) -> anyhow::Result<Vec<L::Sample>> {
    let (mut samples, mut rng) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for &place in places {
        let game = dataset.read(place, slice)?;
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || model.extract(&game, slice, &mut rng, &mut samples)
        ));
    }
    Ok(samples)
}
