//! Fitting a network to self-play games: first its scores, and then its guide.

use std::sync::Arc;

use anyhow::ensure;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::Dataset;
use super::guide::GuideModel;
use super::model::Model;
use super::passes::{self, Pass, Schedule};
use crate::eval::{LANES, Network};

/// The guide is small, and learns best at this many times the rate.
const GUIDE_HASTE: f32 = 4.0;

pub(crate) struct FitSettings {
    pub(crate) start: Arc<Network>,
    /// A multiple of 64, and no less than that of `start`.
    pub(crate) width: usize,
    pub(crate) schedule: Schedule,
    pub(crate) guide_epochs: u32,
    pub(crate) lambda: f32,
    pub(crate) seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Scores,
    Guide,
}

/// Fits a network, and hands it to `report` after each pass over the games. `advance` is told of the positions read.
pub(crate) fn fit(
    dataset: &Dataset,
    settings: &FitSettings,
    advance: impl Fn(u64),
    mut report: impl FnMut(Part, Pass, &Network) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    ensure!(dataset.positions() > 0, "there are no games to learn from");
    let (mut rng, mut network) = (Xoshiro256PlusPlus::seed_from_u64(settings.seed), Network::clone(&settings.start));

    let model = Model::from_network(&network, settings.width / LANES, &mut rng).with_lambda(settings.lambda);
    passes::run(model, dataset, settings.schedule, &mut rng, &advance, |pass, model| {
        network = model.to_network(network.guide.clone());
        report(Part::Scores, pass, &network)
    })?;

    let model = GuideModel::from_guide(&network.guide, &mut rng);
    let Schedule { rate, decay, threads, .. } = settings.schedule;
    let schedule =
        Schedule { epochs: settings.guide_epochs, rate: rate * GUIDE_HASTE, decay: decay / GUIDE_HASTE, threads };
    passes::run(model, dataset, schedule, &mut rng, &advance, |pass, model| {
        network.guide = model.to_guide();
        report(Part::Guide, pass, &network)
    })
}
