//! `hanxin merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::matches::ReportFormat;
use super::terminal::Terminal;
use crate::merge::{Merged, Shards};
use crate::runs::{Output, Own};

/// Join the shards of an analyze, solve, match or selfplay run into what one run would have given
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin analyze positions.txt --depth 12 --shard 1/2 --output part-1.csv\n  \
                        hanxin analyze positions.txt --depth 12 --shard 2/2 --output part-2.csv\n  \
                        hanxin merge part-*.csv --output results.csv")]
pub(super) struct Arguments {
    /// Every shard's file, in any order, each with its FILE.shard beside it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where the rows or games go [default: rows to standard output; a match is only reported]
    #[arg(long, short, alias = "pgn", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// How a match's results are printed [default: table]
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let inputs = Shards::with_sidecars(&arguments.files);
    let output = Output::check(arguments.output.as_deref(), &inputs, Own::Nothing, arguments.overwrite)?;
    let terminal = if arguments.output.is_some() { Terminal::beside(&output) } else { Terminal::new() };
    let shards = Shards::verify(&arguments.files, &terminal)?;
    ensure!(arguments.format.is_none() || shards.are_of_a_match(), "--format is only for the shards of a match");
    match shards.merge(&output, arguments.output.is_some(), &terminal)? {
        Merged::Rows(summary) => terminal.note(&summary.unwrap_or_default()),
        Merged::Match(report) => terminal.print(&arguments.format.unwrap_or(ReportFormat::Table).text(&report)?)?,
        Merged::SelfPlay { games, positions } => {
            terminal.print(&format!("{} holds {positions} positions in {games} games\n", output.name()))?;
        }
    }
    Ok(terminal.status())
}
