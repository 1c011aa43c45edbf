//! `hanxin train fit`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::options::{NetworkChoice, share, width};
use crate::cli::terminal::{Terminal, wrong_usage};
use crate::cli::workers::Jobs;
use crate::nnue::Network;
use crate::runs::{Observer, Output, Own};
use crate::train::{self, Dataset, FitSettings, Part, Pass, Schedule};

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
    /// Replace the output file even if it is not a network
    #[arg(long)]
    overwrite: bool,
    /// Neurons for each side: a multiple of 64 [default: as many as the starting network has]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Passes over the games, to learn their scores
    #[arg(long, value_name = "N", default_value_t = 10)]
    epochs: u32,
    /// Passes after those, to learn the policy: which moves are worth trying first
    #[arg(long, visible_alias = "guide-epochs", value_name = "N", default_value_t = 1)]
    policy_epochs: u32,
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

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if arguments.epochs == 0 && arguments.policy_epochs == 0 {
        return wrong_usage("--epochs and --policy-epochs cannot both be 0");
    }
    let start = arguments.network.load()?;
    let width = arguments.width.unwrap_or(start.width());
    ensure!(arguments.epochs > 0 || width == start.width(), "--width needs at least one of --epochs");
    let own = Own::Recognised("a network of Hanxin's", Network::is_start_of_file);
    // The starting network is no input here, since writing over it is a deliberate update.
    let output = Output::check(Some(&arguments.output), &arguments.files, own, arguments.overwrite)?;
    let dataset = Dataset::open(&arguments.files)?;
    let Arguments { epochs, policy_epochs, rate, decay, lambda, seed, .. } = arguments;
    let schedule = Schedule { epochs, rate, decay };
    let settings = FitSettings { start, width, schedule, policy_epochs, lambda, seed, threads: arguments.jobs.count() };
    let passes = u64::from(epochs) + u64::from(policy_epochs);
    let (terminal, mut passes_left) = (Terminal::beside(&output), passes);
    terminal.begin(Some(dataset.positions().saturating_mul(passes)), "positions");
    let advance = |positions: u64| terminal.advance(positions);
    train::fit(&dataset, &settings, advance, |part, Pass { number, fitted, held_out }, network| {
        passes_left -= 1;
        output.update(&network.to_bytes(), passes_left == 0)?;
        let held_out = held_out.map_or(String::new(), |error| format!(", {error:.6} on games held out"));
        let line = |count: u32| format!("pass {number} of {count}: error {fitted:.6}{held_out}\n");
        // Scripts take the last line of the output for the scores' error.
        match part {
            Part::Scores => terminal.print(&line(epochs))?,
            Part::Policy => terminal.note(&format!("the policy's {}", line(policy_epochs))),
        }
        Ok(())
    })?;
    Ok(terminal.status())
}
