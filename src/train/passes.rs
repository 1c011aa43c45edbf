//! Passes over the games: reading and shuffling their positions, and learning from them in batches on all threads.

use std::thread;

use rand::Rng;
use rand::seq::SliceRandom;

use super::data::{Dataset, Place};
use super::learner::Learner;
use super::optimiser::{self, Optimiser};
use super::samples::Slice;
use crate::cpu::{Cpu, with_best_cpu};

const BATCH: usize = 16_384;
/// Games are drawn in a random order, and this many of their positions at a time are shuffled again.
const POOL: usize = 1 << 20;
/// A game's positions share their luck, and a network that meets them together learns that luck. So a pass reads the
/// games up to this many times, and takes other plies each time.
const MOST_SLICES: u64 = 7;
/// One game in this many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 100;
const MOST_HELD_OUT: usize = 4_000;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) epochs: u32,
    /// The first learning rate. It falls in a straight line to zero.
    pub(crate) rate: f32,
    pub(crate) decay: f32,
    pub(crate) threads: usize,
}

/// A pass that has ended, with its mean errors.
pub(crate) struct Pass {
    pub(crate) number: u32,
    pub(crate) fitted: f64,
    pub(crate) held_out: Option<f64>,
}

struct Trainer<L> {
    model: L,
    optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<L>,
}

fn gradient_of<C: Cpu, L: Learner>(cpu: C, model: &L, samples: &[L::Sample], gradient: &mut L) -> f64 {
    cpu.run(
        #[inline(always)]
        || {
            gradient.tables().into_iter().for_each(|table| table.fill(0.0));
            let (mut scratch, mut error) = (model.scratch(), 0.0);
            for sample in samples {
                error += model.backward(sample, &mut scratch, gradient);
            }
            f64::from(error)
        },
    )
}

impl<L: Learner> Trainer<L> {
    /// Learns from one batch, and returns the sum of its errors.
    fn learn<C: Cpu>(&mut self, cpu: C, batch: &[L::Sample], rate: f32, decay: f32) -> f64 {
        let share = batch.len().div_ceil(self.gradients.len());
        let (model, used) = (&self.model, batch.len().div_ceil(share));
        let error = thread::scope(|scope| {
            let mut parts = batch.chunks(share).zip(&mut self.gradients);
            let own = parts.next();
            let others: Vec<_> = parts
                .map(|(samples, gradient)| scope.spawn(move || gradient_of(cpu, model, samples, gradient)))
                .collect();
            let error = own.map_or(0.0, |(samples, gradient)| gradient_of(cpu, model, samples, gradient));
            error + others.into_iter().filter_map(|thread| thread.join().ok()).sum::<f64>()
        });
        let [total, others @ ..] = &mut self.gradients[..used] else { return error };
        cpu.run(
            #[inline(always)]
            || {
                for other in others {
                    for (sums, added) in total.tables().into_iter().zip(other.tables()) {
                        optimiser::add(sums, added);
                    }
                }
                self.optimiser.step(&mut self.model, total, rate, decay);
            },
        );
        error
    }

    fn mean_error(&self, samples: &[L::Sample]) -> Option<f64> {
        let mut scratch = self.model.scratch();
        let errors = samples.iter().map(|sample| f64::from(self.model.error(sample, &mut scratch)));
        (!samples.is_empty()).then(|| errors.sum::<f64>() / samples.len() as f64)
    }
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
            model.extract(&dataset.read(place)?, Slice::WHOLE, rng, &mut held_out);
        } else {
            places.push(place);
        }
    }
    let gradients = vec![model.clone(); schedule.threads.clamp(1, 16)];
    let mut trainer = Trainer { optimiser: Optimiser::new(&mut model), model, gradients };

    let slices = (dataset.positions() / POOL as u64).clamp(1, MOST_SLICES) as usize;
    let (total, mut done) = (places.len() as f32 * slices as f32 * schedule.epochs as f32, 0_usize);
    let mut pool: Vec<L::Sample> = Vec::new();
    for number in 1..=schedule.epochs {
        let (mut error, mut count) = (0.0, 0);
        for slice in (0..slices).map(|first| Slice { first, of: slices }) {
            places.shuffle(rng);
            let mut unread = &places[..];
            while !unread.is_empty() {
                let games = refill(&trainer.model, &mut pool, (dataset, unread), slice, rng)?;
                for (index, batch) in pool.chunks(BATCH).enumerate() {
                    let progress = (done + games * index * BATCH / pool.len()) as f32 / total;
                    let warmth = ((count / BATCH + index + 1) as f32 / 100.0).min(1.0);
                    let rate = schedule.rate * (1.0 - progress) * if number == 1 { warmth } else { 1.0 };
                    error += with_best_cpu!(|cpu| trainer.learn(cpu, batch, rate, schedule.decay));
                }
                let positions: u64 = unread[..games].iter().map(|place| u64::from(place.plies)).sum();
                advance(positions / slices as u64);
                (unread, done, count) = (&unread[games..], done + games, count + pool.len());
            }
        }
        let fitted = error / count.max(1) as f64;
        report(Pass { number, fitted, held_out: trainer.mean_error(&held_out) }, &trainer.model)?;
    }
    Ok(())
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
    while let Some(&place) = places.get(games).filter(|_| pool.len() < POOL) {
        let game = dataset.read(place)?;
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || model.extract(&game, slice, rng, pool)
        ));
        games += 1;
    }
    pool.shuffle(rng);
    Ok(games)
}
