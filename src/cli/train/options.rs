//! The options that the steps of training share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use crate::nnue::Network;
use crate::nnue::shape::{LANES, WIDEST};
use crate::runs::{Digest, Inputs, Observer};
use crate::train::Opening;

/// Which network to play with or to start from.
#[derive(clap::Args)]
pub(super) struct NetworkChoice {
    /// Use this network file instead of the built-in network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Use no network, only piece values and a few square bonuses
    #[arg(long, conflicts_with = "network")]
    from_scratch: bool,
}

impl NetworkChoice {
    pub(super) fn is_given(&self) -> bool {
        self.network.is_some() || self.from_scratch
    }

    /// The network's file and the `others`.
    pub(super) fn inputs_with(&self, others: &[PathBuf]) -> Vec<PathBuf> {
        self.network.iter().chain(others).cloned().collect()
    }

    pub(super) fn load(&self) -> anyhow::Result<Arc<Network>> {
        let read = |path: &Path| Network::load(path).map(Arc::new).with_context(|| path.display().to_string());
        match &self.network {
            Some(path) => read(path),
            None if self.from_scratch => Ok(Arc::new(Network::untrained())),
            None => Ok(Network::embedded()),
        }
    }
}

/// Reads a number from 0 to 1.
pub(super) fn share(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a number from 0 to 1".to_owned())
}

pub(super) fn width(text: &str) -> Result<usize, String> {
    let width =
        text.parse().ok().filter(|&width: &usize| (LANES..=WIDEST).contains(&width) && width.is_multiple_of(LANES));
    width.ok_or_else(|| format!("expected a multiple of {LANES} up to {WIDEST}"))
}

/// With no file there are none.
pub(super) fn openings(inputs: Option<&Inputs>, observer: &dyn Observer) -> anyhow::Result<(Vec<Opening>, Digest)> {
    inputs.map_or(Ok(Default::default()), |inputs| Opening::read_all(inputs, observer))
}
