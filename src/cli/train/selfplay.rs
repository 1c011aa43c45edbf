//! `hanxin train selfplay`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{NetworkChoice, share};
use crate::cli::record_options::InputOptions;
use crate::cli::rule_options::RuleOptions;
use crate::cli::workers::Jobs;
use crate::cli::{complain, progress};
use crate::train::{DataWriter, Opening, Player, SelfPlaySettings};

/// So many unusable starts in a row mean that the openings are at fault.
const MOST_FAILURES: usize = 10_000;

/// Play games against itself, and add them to a file. It is safe to kill, and to run again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin train selfplay games.bin --positions 1000000")]
pub(super) struct Arguments {
    /// The file of games, which is made or added to
    file: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    positions: u64,
    /// Nodes for each move, after which the iteration is finished
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Games or position lines to start from, at any of their first 60 plies [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The share of starts that have little or uneven material
    #[arg(long, value_name = "SHARE", default_value_t = 0.4, value_parser = share)]
    endings: f32,
    /// Makes a run with one job repeatable [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rules: RuleOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (openings, status) = openings(&arguments)?;
    let settings = &SelfPlaySettings {
        network: arguments.network.load()?,
        openings,
        rules: arguments.rules.rules(),
        nodes: arguments.nodes,
        endings: f64::from(arguments.endings),
    };
    let mut writer = DataWriter::open(&arguments.file)?;
    // What the file holds goes into the seed, so that adding to it never plays the same games again.
    let mut seeds = match arguments.seed {
        Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed ^ writer.positions.rotate_left(32)),
        None => Xoshiro256PlusPlus::try_from_os_rng().map_err(|error| anyhow::anyhow!("no random seed: {error}"))?,
    };
    let bar = progress::bar(Some(arguments.positions), "positions").with_position(writer.positions);
    bar.reset_eta();
    let (mut games, held) = (0, writer.positions);
    thread::scope(|scope| {
        let (sender, receiver) = crossbeam_channel::bounded(16);
        for _ in 0..arguments.jobs.count() {
            let (sender, mut player) = (sender.clone(), Player::new(settings, seeds.random())?);
            let work = move || {
                while (0..MOST_FAILURES).find_map(|_| player.play()).is_some_and(|game| sender.send(game).is_ok()) {}
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        drop(sender);
        while writer.positions < arguments.positions {
            let game = receiver.recv();
            ensure!(game.is_ok(), "the openings give no position that is even enough to play");
            writer.add(&game?)?;
            bar.set_position(writer.positions);
            games += 1;
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    let (added, total) = (writer.positions - held, writer.positions);
    writeln!(io::stdout(), "added {added} positions in {games} games; {} holds {total}", arguments.file.display())?;
    Ok(status)
}

/// The lines to start from, and whether all of them could be read.
fn openings(arguments: &Arguments) -> anyhow::Result<(Vec<Opening>, ExitCode)> {
    let (mut games, mut status) = (Vec::new(), ExitCode::SUCCESS);
    let Some(path) = &arguments.openings else { return Ok((games, status)) };
    for entry in arguments.input.open(path)? {
        match entry {
            Ok(entry) => games.push(Opening::new(entry.record())),
            Err(error) => {
                complain(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    ensure!(!games.is_empty(), "{}: there are no openings in it", path.display());
    Ok((games, status))
}
