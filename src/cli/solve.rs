//! `hanxin solve`.

use std::process::ExitCode;
use std::time::Duration;

use super::batch::BatchOptions;
use super::other_engine::OtherEngineOption;
use super::search_options::EffortOptions;
use crate::analysis::batch::Goal;
use crate::search::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find a forced mate for the side to move in each position, and play it out
#[derive(clap::Args)]
#[command(after_help = "With neither --movetime nor --nodes, a position gets one second.\n\nExamples:\n  \
                        hanxin solve '9/4k4/2R6/8p/9/9/9/9/1R7/3K5 w' --notation chinese\n  \
                        hanxin solve puzzles.txt --movetime 200 --format jsonl")]
pub(super) struct Arguments {
    #[command(flatten)]
    effort: EffortOptions,
    /// Look only for mates in this many moves or fewer
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u32).range(1..))]
    mate: Option<u32>,
    /// Check the solution that each puzzle is saved with: is it sound, the shortest, and the only one?
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut limits = Limits { mate: arguments.mate, ..arguments.effort.limits() };
    if limits.nodes.is_none() {
        limits.move_time.get_or_insert(DEFAULT_TIME);
    }
    arguments.batch.run(
        if arguments.verify { Goal::Verdict } else { Goal::Mate },
        limits,
        &OtherEngineOption::default(),
    )
}
