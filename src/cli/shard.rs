//! `--shard`.

use crate::runs::Shard;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ShardOption {
    /// Do only the Kth of N parts of the work, K from 1. `hanxin merge` joins the parts' files
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
}
