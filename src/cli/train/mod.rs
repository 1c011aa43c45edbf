//! `hanxin train`.

mod fit;
mod run;
mod selfplay;
#[cfg(feature = "tune")]
mod tune;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rand::TryRngCore;
use rand::rngs::OsRng;

use super::complain;
use super::record_options::InputOptions;
use crate::nnue::Network;
use crate::nnue::shape::{LANES, WIDEST};
use crate::runs::Digest;
use crate::train::Opening;

/// Make a network from the engine's own games
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hanxin train run learning\n  hanxin train selfplay games.bin --positions 1000000\n  hanxin train fit games.bin --output new.nnue"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Run(run::Arguments),
    Selfplay(selfplay::Arguments),
    Fit(fit::Arguments),
    #[cfg(feature = "tune")]
    Tune(tune::Arguments),
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.step {
        Step::Run(arguments) => run::run(arguments),
        Step::Selfplay(arguments) => selfplay::run(arguments),
        Step::Fit(arguments) => fit::run(arguments),
        #[cfg(feature = "tune")]
        Step::Tune(arguments) => tune::run(arguments),
    }
}

/// Which network to play with or to start from.
#[derive(clap::Args)]
struct NetworkChoice {
    /// Use this network file instead of the built-in network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Use no network, only piece values and a few square bonuses
    #[arg(long, conflicts_with = "network")]
    from_scratch: bool,
}

impl NetworkChoice {
    fn is_given(&self) -> bool {
        self.network.is_some() || self.from_scratch
    }

    fn load(&self) -> anyhow::Result<Arc<Network>> {
        let read = |path: &Path| Network::load(path).map(Arc::new).with_context(|| path.display().to_string());
        match &self.network {
            Some(path) => read(path),
            None if self.from_scratch => Ok(Arc::new(Network::untrained())),
            None => Ok(Network::embedded()),
        }
    }
}

/// The lines to start from, and whether all of them could be read.
fn openings(path: Option<&Path>, input: &InputOptions) -> anyhow::Result<(Vec<Opening>, Digest, ExitCode)> {
    let (mut games, mut digest, mut status) = (Vec::new(), Digest::default(), ExitCode::SUCCESS);
    let Some(path) = path else { return Ok((games, digest, status)) };
    for entry in input.open(path)? {
        digest.add(&entry);
        match entry {
            Ok(entry) => games.push(Opening::new(entry.record())),
            Err(error) => {
                complain(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    ensure!(!games.is_empty(), "{}: there are no openings in it", path.display());
    Ok((games, digest, status))
}

fn seed_or_random(seed: Option<u64>) -> anyhow::Result<u64> {
    seed.map_or_else(|| OsRng.try_next_u64(), Ok).context("there is no random seed")
}

/// Reads a number from 0 to 1.
fn share(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a number from 0 to 1".to_owned())
}

fn width(text: &str) -> Result<usize, String> {
    let width =
        text.parse().ok().filter(|&width: &usize| (LANES..=WIDEST).contains(&width) && width.is_multiple_of(LANES));
    width.ok_or_else(|| format!("expected a multiple of {LANES} up to {WIDEST}"))
}
