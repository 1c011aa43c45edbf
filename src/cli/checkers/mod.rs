//! `hanxin checkers`.

mod best;
mod input;
mod matches;
mod perft;
mod validate;

use std::process::ExitCode;

/// Chinese checkers: check moves, find one, count them, or match the computer players
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hanxin checkers best --players 3\n\nTo play, start hanxin play and choose Chinese checkers."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Best(best::Arguments),
    Match(matches::Arguments),
    Perft(perft::Arguments),
    Validate(validate::Arguments),
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.command {
        Command::Best(arguments) => best::run(arguments),
        Command::Match(arguments) => matches::run(arguments),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Validate(arguments) => validate::run(arguments),
    }
}
