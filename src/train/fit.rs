//! Fitting a network to self-play games: first its scores, and then its policy.

use std::sync::Arc;

use anyhow::ensure;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::Dataset;
use super::optimiser::Weights;
use super::passes::{self, Pass, Schedule};
use super::policy::PolicyModel;
use super::value::ValueModel;
use crate::nnue::Network;
use crate::runs::on_threads;

/// The policy is small, and learns best at this many times the rate.
const POLICY_RATE_FACTOR: f32 = 4.0;

pub(crate) struct FitSettings {
    pub(crate) start: Arc<Network>,
    /// A multiple of 64.
    pub(crate) width: usize,
    pub(crate) schedule: Schedule,
    pub(crate) policy_epochs: u32,
    pub(crate) lambda: f32,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Scores,
    Policy,
}

/// Fits a network, and hands it to `report` after each pass over the games. `advance` is told of the positions read.
pub(crate) fn fit(
    dataset: &Dataset,
    settings: &FitSettings,
    advance: impl Fn(u64) + Sync,
    mut report: impl FnMut(Part, Pass, &Network) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    ensure!(dataset.positions() > 0, "there are no games to learn from");
    let (mut rng, mut network) = (Xoshiro256PlusPlus::seed_from_u64(settings.seed), Network::clone(&settings.start));
    on_threads(settings.threads, || {
        let model = ValueModel::new(&network, settings.width, settings.lambda, &mut rng);
        passes::run(model, dataset, settings.schedule, &mut rng, &advance, |pass, model| {
            network = model.to_network(Weights::Latest, network.policy.clone());
            report(Part::Scores, pass, &network)
        })?;

        let model = PolicyModel::new(&network.policy, &mut rng);
        let (rate, decay) = (settings.schedule.rate * POLICY_RATE_FACTOR, settings.schedule.decay / POLICY_RATE_FACTOR);
        let schedule = Schedule { epochs: settings.policy_epochs, rate, decay };
        passes::run(model, dataset, schedule, &mut rng, &advance, |pass, model| {
            network.policy = model.to_policy(Weights::Latest);
            report(Part::Policy, pass, &network)
        })
    })
}
