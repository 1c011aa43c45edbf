//! `--shard`.

use crate::runs::{Shard, Sidecar};

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ShardOption {
    /// Do only the Kth of N parts of the work, K from 1. `hanxin merge` joins the parts' files
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
}

impl ShardOption {
    /// The file that a shard keeps beside its output.
    pub(super) fn sidecar(&self) -> Option<Sidecar> {
        self.shard.map(|_| Sidecar::SHARD)
    }
}
