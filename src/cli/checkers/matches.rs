//! `hanxin checkers match`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use crate::checkers::{Entrant, Standings, Trial};
use crate::cli::terminal::{self, wrong_usage};

/// Play games among computer players from random openings, each once from every seat
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin checkers match 3 greedy --games 100 --movetime 100")]
pub(super) struct Arguments {
    /// Two, three, four or six of: a level from 1 to 3, or `greedy`, which always takes the longest advance
    #[arg(required = true, num_args = 2..=6)]
    players: Vec<Entrant>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The most time for a move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    movetime: u64,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(Arguments { players, games, movetime, seed }: Arguments) -> anyhow::Result<ExitCode> {
    let trial = match Trial::new(&players, Duration::from_millis(movetime), seed) {
        Ok(trial) => trial,
        Err(cause) => return wrong_usage(cause),
    };
    let bar = terminal::bar(Some(games.into()), "games");
    let Standings { places, with_finisher, played_out } = trial.run(games, || bar.inc(1));
    bar.finish_and_clear();
    let mut out = io::stdout().lock();
    let row = |cells: &[usize]| cells.iter().map(|cell| format!("{cell:>7}")).collect::<String>();
    writeln!(out, "place  {}", row(&Vec::from_iter(1..=players.len())))?;
    for (player, places) in players.iter().zip(&places) {
        writeln!(out, "{:7}{}", player.to_string(), row(places))?;
    }
    writeln!(out, "{games} games, {with_finisher} with a finisher, {played_out} played to the last place")?;
    Ok(ExitCode::SUCCESS)
}
