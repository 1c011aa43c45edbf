//! The NNUE and the policy as a run trains them: a little after each generation, on the recent ones.

use std::path::Path;

use anyhow::ensure;
use rand::Rng;

use super::replay::Replay;
use crate::nnue::Network;
use crate::platform::cpu::{Cpu, with_best_cpu};
use crate::train::data::{Dataset, Place, Slice, each_game};
use crate::train::learner::{BATCH, Learner};
use crate::train::optimiser::{Optimiser, Step, Weights, warm_up};
use crate::train::passes::learn_slice;
use crate::train::policy::{Choice, PolicyModel};
use crate::train::samples::Sample;
use crate::train::value::ValueModel;

/// The generations that the NNUE learns from, and how often it meets each of their positions.
pub(super) const WINDOW: usize = 24;
const USES: usize = 4;
const POLICY_WINDOW: usize = 8;
const POLICY_USES: usize = 1;
const LAMBDA: f32 = 0.92;
const DECAY: f32 = 0.1;
const REFIT_DECAY: f32 = 0.05;
const POLICY_RATE_FACTOR: f32 = 2.0;
const DIVERGED: &str = "the weights are no longer numbers; try a lower --rate";

/// A model with the samples that it learns from.
struct Trainee<L: Learner> {
    model: L,
    replay: Replay<L::Sample>,
}

impl<L: Learner> Trainee<L> {
    /// Learns from the samples whose turn it is. Returns their number and the sum of their losses.
    fn fit(&mut self, steps: &mut u64, rate: f32, vary: impl Fn(L::Sample) -> L::Sample) -> (u64, f64) {
        let (batches, mut count, mut loss) = (self.replay.due().div_ceil(BATCH), 0, 0.0);
        for batch in 0..batches {
            let mut samples = self.replay.batch((batch, batches), &vary);
            if !samples.is_empty() {
                *steps += 1;
                loss += self.model.learn(&mut samples, Step::new(*steps, rate * warm_up(*steps), DECAY));
                count += samples.len() as u64;
            }
        }
        (count, loss)
    }
}

pub(super) struct Models {
    value: Trainee<ValueModel>,
    policy: Trainee<PolicyModel>,
}

/// What a generation's file held.
pub(super) struct Contents {
    pub(super) positions: u64,
    /// The share of its samples that have seven or more chariots, horses and cannons.
    pub(super) middlegames: f64,
}

/// A turn of fitting.
pub(super) struct Fitted {
    pub(super) samples: u64,
    pub(super) value_loss: f64,
    pub(super) policy_loss: f64,
}

impl Models {
    pub(super) fn new(network: &Network, width: usize, rng: &mut impl Rng) -> Models {
        Models {
            value: Trainee { model: ValueModel::new(network, width, LAMBDA, rng), replay: Replay::new(WINDOW, USES) },
            policy: Trainee {
                model: PolicyModel::new(&network.policy, rng),
                replay: Replay::new(POLICY_WINDOW, POLICY_USES),
            },
        }
    }

    /// Starts again from a network, with the same recent games.
    pub(super) fn restart(&mut self, network: &Network, width: usize, rng: &mut impl Rng) {
        let Models { value, policy } = Models::new(network, width, rng);
        (self.value.model, self.policy.model) = (value.model, policy.model);
    }

    pub(super) fn add_generation(&mut self, file: &Path, rng: &mut impl Rng) -> anyhow::Result<Contents> {
        let (mut samples, mut choices, mut positions): (Vec<Sample>, Vec<Choice>, u64) = Default::default();
        each_game(file, |game| {
            positions += game.plies.len() as u64;
            with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || {
                    self.value.model.extract(&game, Slice::WHOLE, rng, &mut samples);
                    self.policy.model.extract(&game, Slice::WHOLE, rng, &mut choices);
                }
            ));
            Ok(())
        })?;
        let middlegames = samples.iter().filter(|sample| sample.is_middlegame).count();
        let middlegames = middlegames as f64 / samples.len().max(1) as f64;
        self.value.replay.push(samples, rng);
        self.policy.replay.push(choices, rng);
        Ok(Contents { positions, middlegames })
    }

    /// `steps` counts those of the NNUE and of the policy.
    pub(super) fn fit(&mut self, steps: &mut [u64; 2], rate: f32) -> anyhow::Result<Fitted> {
        let (samples, value_loss) = self.value.fit(&mut steps[0], rate, Sample::mirrored);
        let (choices, policy_loss) = self.policy.fit(&mut steps[1], rate * POLICY_RATE_FACTOR, |choice| choice);
        ensure!((value_loss + policy_loss).is_finite(), DIVERGED);
        let mean = |loss: f64, count: u64| loss / count.max(1) as f64;
        Ok(Fitted { samples, value_loss: mean(value_loss, samples), policy_loss: mean(policy_loss, choices) })
    }

    /// Fits the NNUE to a slice of some games, but not its moving average. `rate` is told what share of them is done.
    /// Returns the number of samples.
    pub(super) fn refit(
        &mut self,
        games: (&Dataset, &mut [Place]),
        slice: Slice,
        steps: &mut u64,
        rate: impl Fn(f32) -> f32,
        rng: &mut impl Rng,
    ) -> anyhow::Result<u64> {
        let all = games.1.len() as f32;
        let step = |done: usize| {
            *steps += 1;
            Step::new(*steps, rate(done as f32 / all) * warm_up(*steps), REFIT_DECAY).unaveraged()
        };
        let (samples, loss) = learn_slice(&mut self.value.model, games, slice, step, rng, |_| {})?;
        ensure!(loss.is_finite(), DIVERGED);
        Ok(samples)
    }

    /// Goes on from this share of the way from the NNUE's moving average to its latest weights.
    pub(super) fn blend(&mut self, share: f32) {
        self.value.model.optimisers().into_iter().for_each(|optimiser| optimiser.blend(share));
        self.value.model.refresh();
    }

    pub(super) fn network(&self) -> Network {
        self.value.model.to_network(Weights::Averaged, self.policy.model.to_policy(Weights::Averaged))
    }

    /// All of the optimisers' numbers, in the order of a checkpoint.
    pub(super) fn state(&mut self) -> Vec<&mut [f32]> {
        let optimisers = self.value.model.optimisers().into_iter().chain(self.policy.model.optimisers());
        optimisers.flat_map(Optimiser::state).collect()
    }

    pub(super) fn refresh(&mut self) {
        self.value.model.refresh();
        self.policy.model.refresh();
    }
}
