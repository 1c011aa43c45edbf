//! Tuning the search's constants by SPSA: two engines play with every constant nudged in opposite directions, and
//! each constant then moves a little towards the winner's.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::starts::{self, Opening};
use crate::board::{Color, Position};
use crate::engine::Engine;
use crate::eval::Network;
use crate::rules::{Game, Outcome, Rules};
use crate::search::{Limits, Tunable};

/// A game ends once both engines have seen a lead this large for that many plies.
const CLEAR_WIN: (i32, u32) = (450, 4);
/// And once they have seen none larger than this for that many, with no capture.
const DEAD_DRAW: (i32, u32) = (40, 16);
const LARGEST_FIRST_LEAD: i32 = 250;

pub(crate) struct Tuner {
    engines: [Engine; 2],
    openings: Vec<Opening>,
    limits: Limits,
    /// In the order of `Tunable::all`.
    pub(crate) values: Vec<f64>,
    /// Likewise. A constant that is left alone has 0.
    pub(crate) steps: Vec<i32>,
    rng: Xoshiro256PlusPlus,
}

impl Tuner {
    pub(crate) fn new(network: Arc<Network>, openings: Vec<Opening>, nodes: u64, seed: u64) -> anyhow::Result<Tuner> {
        let mebibytes = (nodes / 2_000).clamp(1, 64) as usize;
        let mut engines = [Engine::with_hash(mebibytes)?, Engine::with_hash(mebibytes)?];
        engines.iter_mut().for_each(|engine| engine.set_network(Arc::clone(&network)));
        let values = Tunable::all().iter().map(|tunable| f64::from(tunable.default)).collect();
        Ok(Tuner {
            engines,
            openings,
            limits: Limits::nodes(nodes),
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
        let start = self.even_start();
        let lead: f64 = Color::BOTH.map(|color| self.play(&start, &settings, color)).iter().sum();
        for (value, nudge) in self.values.iter_mut().zip(nudges) {
            *value = (*value + rate * lead * nudge).max(0.0);
        }
    }

    fn even_start(&mut self) -> Position {
        let mut start = starts::opening(&self.openings, &mut self.rng);
        // Openings that are all lopsided are still better than none.
        for _ in 0..100 {
            let line = self.engines[0].search(&Game::new(start.clone()), &self.limits).swap_remove(0);
            if line.score.number().abs() <= LARGEST_FIRST_LEAD {
                break;
            }
            start = starts::opening(&self.openings, &mut self.rng);
        }
        start
    }

    /// 1 if the first settings win with `color`, -1 if they lose, and 0 for a draw.
    fn play(&mut self, start: &Position, settings: &[Vec<i32>; 2], color: Color) -> f64 {
        self.engines.iter_mut().for_each(Engine::new_game);
        let (mut game, mut last_lead, mut leading, mut level) = (Game::new(start.clone()), 0_i32, 0, 0);
        loop {
            match game.verdict(Rules::default()).map(|verdict| verdict.outcome) {
                Some(Outcome::Win(winner)) => return if winner == color { 1.0 } else { -1.0 },
                Some(Outcome::Draw) => return 0.0,
                None => {}
            }
            let mover = usize::from(game.position().side_to_move() != color);
            Tunable::all().iter().zip(&settings[mover]).for_each(|(tunable, &value)| tunable.set(value));
            let line = self.engines[mover].search(&game, &self.limits).swap_remove(0);
            let lead = line.score.number() * [1, -1][mover];
            leading = if lead.abs() >= CLEAR_WIN.0 && lead.signum() == last_lead.signum() { leading + 1 } else { 0 };
            level = if lead.abs() <= DEAD_DRAW.0 { level + 1 } else { 0 };
            last_lead = lead;
            if leading >= CLEAR_WIN.1 {
                return f64::from(lead.signum());
            }
            let is_dead = level.min(game.position().quiet_plies()) >= DEAD_DRAW.1;
            if is_dead || line.best_move().is_none_or(|mv| game.play(mv).is_err()) {
                return 0.0;
            }
        }
    }
}
