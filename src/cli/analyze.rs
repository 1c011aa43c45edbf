//! `hanxin analyze`.

use std::process::ExitCode;

use super::batch::BatchOptions;
use super::other_engine::OtherEngineOption;
use super::search_options::LimitOptions;
use crate::analysis::batch::Goal;
use crate::search::Limits;

const DEFAULT_NODES: u64 = 1_000_000;

/// Find the best move and the score in each position
#[derive(clap::Args)]
#[command(after_help = "With no limit given, a search ends after 1,000,000 nodes.\n\nExamples:\n  \
                        hanxin analyze 'startpos moves h2e2' --multipv 3 --notation chinese\n  \
                        hanxin analyze positions.txt --depth 12 --output results.jsonl")]
pub(super) struct Arguments {
    #[command(flatten)]
    limits: LimitOptions,
    /// How many of the best moves get a row
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=128))]
    multipv: u8,
    #[command(flatten)]
    other: OtherEngineOption,
    #[command(flatten)]
    batch: BatchOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let limits = arguments.limits.limits_or(Limits::nodes(DEFAULT_NODES));
    arguments.batch.run(Goal::BestMoves(arguments.multipv.into()), limits, &arguments.other)
}
