//! `hanxin merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use super::matches::ReportFormat;
use super::terminal::Terminal;
use crate::merge::{Merged, Shards};
use crate::runs::{Observer, Output, Own};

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
    let output = Output::check(arguments.output.as_deref(), &arguments.files, Own::Nothing, arguments.overwrite)?;
    let terminal = Terminal::new();
    let shards = Shards::verify(&arguments.files, &terminal)?;
    ensure!(arguments.format.is_none() || shards.are_of_a_match(), "--format is only for the shards of a match");
    match shards.merge(&output, &terminal)? {
        Merged::Rows(summary) => drop(io::stderr().write_all(summary.unwrap_or_default().as_bytes())),
        Merged::Match(report) => terminal.print(&arguments.format.unwrap_or(ReportFormat::Table).text(&report)?)?,
        Merged::SelfPlay { games, positions } => {
            let name = output.path().unwrap_or(Path::new("-")).display();
            let summary = format!("{name} holds {positions} positions in {games} games\n");
            // Anything but a file may be standard output by another name.
            if output.file().is_some() {
                terminal.print(&summary)
            } else {
                io::stderr().write_all(summary.as_bytes())
            }?;
        }
    }
    Ok(terminal.status())
}
