//! Tuning the search's constants by SPSA: two engines play with every constant nudged in opposite directions, and
//! each constant then moves a little towards the winner's.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::duel::Duel;
use super::starts::Opening;
use crate::nnue::Network;
use crate::search::Tunable;

pub(crate) struct Tuner {
    duel: Duel,
    openings: Vec<Opening>,
    /// In the order of `Tunable::all`.
    pub(crate) values: Vec<f64>,
    /// Likewise. A constant that is left alone has 0.
    pub(crate) steps: Vec<i32>,
    rng: Xoshiro256PlusPlus,
}

impl Tuner {
    pub(crate) fn new(network: Arc<Network>, openings: Vec<Opening>, nodes: u64, seed: u64) -> anyhow::Result<Tuner> {
        let values = Tunable::all().iter().map(|tunable| f64::from(tunable.default)).collect();
        Ok(Tuner {
            duel: Duel::new([&network; 2], nodes)?,
            openings,
            values,
            steps: Tunable::all().iter().map(|tunable| tunable.step).collect(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        })
    }

    /// Leaves alone each constant whose name has none of `parts` in it.
    pub(crate) fn keep_to(&mut self, parts: &[String]) -> anyhow::Result<()> {
        for part in parts {
            let is_known = Tunable::all().iter().any(|tunable| tunable.step != 0 && tunable.name.contains(part));
            anyhow::ensure!(is_known, "no constant with a step has '{part}' in its name");
        }
        for (step, tunable) in self.steps.iter_mut().zip(Tunable::all()) {
            *step *= i32::from(parts.is_empty() || parts.iter().any(|part| tunable.name.contains(part)));
        }
        Ok(())
    }

    /// Plays a pair of games. For each game won, every constant moves by `rate` of its step.
    pub(crate) fn step(&mut self, rate: f64) {
        let nudge = |&step: &i32| f64::from(if self.rng.random() { step } else { -step });
        let nudges: Vec<f64> = self.steps.iter().map(nudge).collect();
        // Rounding at random lets a small whole number lie between two.
        let settings: [Vec<i32>; 2] = [1.0, -1.0].map(|sign| {
            let nudged = self.values.iter().zip(&nudges).map(|(value, nudge)| value + sign * nudge);
            nudged.map(|value| (value + self.rng.random::<f64>()).floor() as i32).collect()
        });
        let apply =
            |mover: usize| Tunable::all().iter().zip(&settings[mover]).for_each(|(tunable, &value)| tunable.set(value));
        let lead = f64::from(self.duel.play_pair(&self.openings, &mut self.rng, apply));
        for (value, nudge) in self.values.iter_mut().zip(nudges) {
            *value = (*value + rate * lead * nudge).max(0.0);
        }
    }
}
