//! `hanxin train fit`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::{NetworkChoice, share};
use crate::cli::workers::Jobs;
use crate::cli::{output, progress};
use crate::eval::{LANES, WIDEST};
use crate::train::{self, Dataset, FitSettings, Progress};

/// Fit a network to self-play games, starting from the built-in one unless told otherwise
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin train fit games.bin more.bin --output new.nnue")]
pub(super) struct Arguments {
    /// Files that `hanxin train selfplay` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the network is written, after each pass
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Neurons for each side: a multiple of 64 [default: as many as the starting network has]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which falls to zero
    #[arg(long, default_value_t = 0.002, value_parser = share)]
    rate: f32,
    /// Weight decay, as a share of the learning rate
    #[arg(long, default_value_t = 0.05, value_parser = share)]
    decay: f32,
    /// How far a position's target looks ahead: 0 for its own score, 1 for the game's result
    #[arg(long, default_value_t = 0.8, value_parser = share)]
    lambda: f32,
    /// For the shuffling and for new neurons
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    jobs: Jobs,
}

fn width(text: &str) -> Result<usize, String> {
    let width =
        text.parse().ok().filter(|&width: &usize| (LANES..=WIDEST).contains(&width) && width.is_multiple_of(LANES));
    width.ok_or_else(|| format!("expected a multiple of {LANES} up to {WIDEST}"))
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let start = arguments.network.load()?;
    let (least, output) = (start.blocks() * LANES, &arguments.output);
    let width = arguments.width.unwrap_or(least);
    ensure!(width >= least, "the starting network is {least} wide, and cannot be narrowed; try --from-scratch");
    output::check_distinct(output, &arguments.files)?;
    let dataset = Dataset::open(&arguments.files)?;
    let Arguments { epochs, rate, decay, lambda, seed, .. } = arguments;
    let settings = FitSettings { start, width, epochs, rate, decay, lambda, threads: arguments.jobs.count(), seed };
    let bar = progress::bar(Some(dataset.positions().saturating_mul(u64::from(epochs))), "positions");
    train::fit(&dataset, &settings, |progress| match progress {
        Progress::Positions(count) => {
            bar.inc(count);
            Ok(())
        }
        Progress::Epoch { number, fitted, held_out, network } => {
            output::replace(output, &network.to_bytes())?;
            let held_out = held_out.map_or(String::new(), |error| format!(", {error:.6} on games held out"));
            Ok(bar.suspend(|| writeln!(io::stdout(), "pass {number} of {epochs}: error {fitted:.6}{held_out}"))?)
        }
    })?;
    bar.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}
