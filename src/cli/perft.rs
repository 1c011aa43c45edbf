//! `hanxin perft`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::runs::Inputs;

/// Count the legal lines of play, for each first move and in all
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin perft 4 startpos moves h2e2")]
pub(super) struct Arguments {
    /// The length of the lines, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    /// `startpos` or a FEN, then optionally `moves` and moves
    #[arg(default_value = "startpos")]
    position: Vec<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut entries = Inputs::new(&arguments.position, None).entries();
    let game = entries.next().context("there is no position")??.game();
    anyhow::ensure!(entries.next().is_none(), "perft takes one position, and the input has more");
    let mut out = io::stdout().lock();
    let mut total = u64::from(arguments.depth == 0);
    if let Some(remaining) = arguments.depth.checked_sub(1) {
        for mv in game.position().legal_moves() {
            let mut position = game.position().clone();
            position.make(mv);
            let count = position.perft(remaining);
            writeln!(out, "{mv}: {count}")?;
            total += count;
        }
    }
    writeln!(out, "{total}")?;
    Ok(ExitCode::SUCCESS)
}
