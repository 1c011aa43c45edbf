//! `hanxin train tune`, which only the `tune` feature builds.

use std::path::PathBuf;
use std::process::ExitCode;

use super::options::{NetworkChoice, openings, share};
use crate::cli::record_options::InputOptions;
use crate::cli::terminal::Terminal;
use crate::runs::Output;
use crate::train::Tuner;

/// Tune the search's constants by playing pairs of games on one core
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin train tune --pairs 5000 --output constants.txt")]
pub(super) struct Arguments {
    /// Where the constants are written as they change, as lines for src/search/params.rs
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output file even if it is not the untouched result of a tuning
    #[arg(long)]
    overwrite: bool,
    /// Pairs of games to play
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 6_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The share of its step by which a constant moves for each game won
    #[arg(long, default_value_t = 0.007, value_parser = share)]
    rate: f32,
    /// Tune only the constants with one of these in their names
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,
    /// Games or position lines to start from [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Runs with different seeds can be averaged
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    input: InputOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let inputs = arguments.network.inputs_with(&arguments.input.inputs(arguments.openings.as_slice()).files());
    let output = Output::check(Some(&arguments.output), &inputs, Tuner::OWN, arguments.overwrite)?;
    let terminal = Terminal::new();
    let (openings, _) = openings(arguments.input.optional(&arguments.openings).as_ref(), &terminal)?;
    let mut tuner = Tuner::new(arguments.network.load()?, openings, arguments.nodes, arguments.seed)?;
    tuner.keep_to(&arguments.only)?;
    tuner.run(arguments.pairs, arguments.rate.into(), &output, &terminal)?;
    Ok(terminal.status())
}
