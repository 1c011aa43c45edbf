//! Fitting a network to self-play games.

use std::sync::Arc;
use std::thread;

use anyhow::ensure;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::{Dataset, Place};
use super::model::Model;
use super::optimiser::{self, Optimiser};
use super::samples::{self, Sample, Slice, sigmoid};
use crate::cpu::{Cpu, with_best_cpu};
use crate::eval::{LANES, Network};

const BATCH: usize = 16_384;
/// Games are drawn in a random order, and this many of their positions at a time are shuffled again.
const POOL: usize = 1 << 20;
/// A game's positions share their luck, and a network that meets them together learns that luck. So a pass reads the
/// games up to this many times, and takes other plies each time.
const MOST_SLICES: u64 = 7;
/// One game in this many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 100;
const MOST_HELD_OUT: usize = 4_000;

pub(crate) struct FitSettings {
    pub(crate) start: Arc<Network>,
    /// A multiple of 64, and no less than that of `start`.
    pub(crate) width: usize,
    pub(crate) epochs: u32,
    /// The first learning rate. It falls in a straight line to zero.
    pub(crate) rate: f32,
    pub(crate) decay: f32,
    pub(crate) lambda: f32,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
}

pub(crate) enum Progress {
    /// This many more positions of the games have been gone through.
    Positions(u64),
    /// A pass has ended, with these mean squared errors and this network.
    Epoch { number: u32, fitted: f64, held_out: Option<f64>, network: Box<Network> },
}

struct Trainer {
    model: Model,
    optimiser: Optimiser,
    /// One for each thread.
    gradients: Vec<Model>,
}

fn gradient_of<C: Cpu>(cpu: C, model: &Model, samples: &[Sample], gradient: &mut Model) -> f64 {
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

impl Trainer {
    /// Learns from one batch, and returns the sum of its squared errors.
    fn learn<C: Cpu>(&mut self, cpu: C, batch: &[Sample], rate: f32, decay: f32) -> f64 {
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

    fn mean_error(&self, samples: &[Sample]) -> Option<f64> {
        let mut scratch = self.model.scratch();
        let errors = samples.iter().map(|sample| sigmoid(self.model.forward(sample, &mut scratch)) - sample.target);
        (!samples.is_empty()).then(|| errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64)
    }
}

/// Fits a network, and hands it to `report` after each pass over the games.
pub(crate) fn fit(
    dataset: &Dataset,
    settings: &FitSettings,
    mut report: impl FnMut(Progress) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    ensure!(dataset.positions() > 0, "there are no games to learn from");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    let spacing = HELD_OUT.max(dataset.places.len() / MOST_HELD_OUT);
    let (mut held_out, mut places): (Vec<Sample>, Vec<Place>) = (Vec::new(), Vec::new());
    for (&place, number) in dataset.places.iter().zip(1..) {
        if number % spacing == 0 {
            samples::extract(&dataset.read(place)?, Slice::WHOLE, settings.lambda, &mut rng, &mut held_out);
        } else {
            places.push(place);
        }
    }
    let blocks = settings.width / LANES;
    let mut model = Model::from_network(&settings.start, blocks, &mut rng);
    let optimiser = Optimiser::new(&mut model);
    let mut trainer =
        Trainer { model, optimiser, gradients: vec![Model::zeros(blocks); settings.threads.clamp(1, 16)] };

    let slices = (dataset.positions() / POOL as u64).clamp(1, MOST_SLICES) as usize;
    let (total, mut done) = (places.len() as f32 * slices as f32 * settings.epochs as f32, 0_usize);
    let mut pool: Vec<Sample> = Vec::new();
    for number in 1..=settings.epochs {
        let (mut error, mut count) = (0.0, 0);
        for slice in (0..slices).map(|first| Slice { first, of: slices }) {
            places.shuffle(&mut rng);
            let mut unread = &places[..];
            while !unread.is_empty() {
                let games = refill(&mut pool, (dataset, unread), slice, settings.lambda, &mut rng)?;
                for (index, batch) in pool.chunks(BATCH).enumerate() {
                    let progress = (done + games * index * BATCH / pool.len()) as f32 / total;
                    let warmth = ((count / BATCH + index + 1) as f32 / 100.0).min(1.0);
                    let rate = settings.rate * (1.0 - progress) * if number == 1 { warmth } else { 1.0 };
                    error += with_best_cpu!(|cpu| trainer.learn(cpu, batch, rate, settings.decay));
                }
                let positions: u64 = unread[..games].iter().map(|place| u64::from(place.plies)).sum();
                report(Progress::Positions(positions / slices as u64))?;
                (unread, done, count) = (&unread[games..], done + games, count + pool.len());
            }
        }
        let (fitted, network) = (error / count.max(1) as f64, Box::new(trainer.model.to_network()));
        report(Progress::Epoch { number, fitted, held_out: trainer.mean_error(&held_out), network })?;
    }
    Ok(())
}

/// Fills the pool from the first of some games and shuffles it. Returns how many games that took.
fn refill(
    pool: &mut Vec<Sample>,
    (dataset, places): (&Dataset, &[Place]),
    slice: Slice,
    lambda: f32,
    rng: &mut Xoshiro256PlusPlus,
) -> anyhow::Result<usize> {
    let mut games = 0;
    pool.clear();
    while let Some(&place) = places.get(games).filter(|_| pool.len() < POOL) {
        let game = dataset.read(place)?;
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || samples::extract(&game, slice, lambda, rng, pool)
        ));
        games += 1;
    }
    pool.shuffle(rng);
    Ok(games)
}
