//! Tuning the search's constants by SPSA: two engines play with every constant nudged in opposite directions, and
//! each constant then moves a little towards the winner's.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::duel::Duel;
use super::starts::Opening;
use crate::nnue::Network;
use crate::runs::{Observer, Output, Own, Seal};
use crate::search::Tunable;

const PAIRS_BETWEEN_WRITES: u64 = 20;
const HEADING: &str = "// After ";

pub(crate) struct Tuner {
    duel: Duel,
    openings: Vec<Opening>,
    /// In the order of `Tunable::all`.
    values: Vec<f64>,
    /// Likewise. A constant that is left alone has 0.
    steps: Vec<i32>,
    rng: Xoshiro256PlusPlus,
}

impl Tuner {
    pub(crate) const OWN: Own =
        Own::Recognised("the untouched result of a tuning", |content| match Seal::of(content) {
            Seal::Absent => {
                let text = String::from_utf8_lossy(content);
                text.starts_with(HEADING) && text.lines().skip(1).all(|line| line.ends_with(" steps"))
            }
            seal => seal == Seal::Intact,
        });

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

    /// Writes the constants to `output` as they change.
    pub(crate) fn run(
        &mut self,
        pairs: u64,
        rate: f64,
        output: &Output,
        observer: &dyn Observer,
    ) -> anyhow::Result<()> {
        observer.begin(Some(pairs), "pairs");
        for pair in 1..=pairs {
            self.step(rate);
            observer.advance(1);
            if pair % PAIRS_BETWEEN_WRITES == 0 || pair == pairs {
                let text = Seal::apply(format!("{HEADING}{pair} pairs\n{}// {}\n", self.lines(), Seal::BLANK));
                output.update(text.as_bytes(), pair == pairs)?;
            }
        }
        Ok(())
    }

    /// The constants as lines for `search/params.rs`.
    fn lines(&self) -> String {
        let tuned = Tunable::all().iter().zip(&self.values).zip(&self.steps).filter(|&(_, &step)| step != 0);
        let line = |((Tunable { name, default, .. }, value), step): ((&&Tunable, &f64), &i32)| {
            format!("{name} = {value:.0}, {step}; // {:+.2} steps\n", (value - f64::from(*default)) / f64::from(*step))
        };
        tuned.map(line).collect()
    }

    /// Plays a pair of games. For each game won, every constant moves by `rate` of its step.
    fn step(&mut self, rate: f64) {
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
