//! `hanxin checkers best`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::input::Input;
use crate::checkers::{Computer, Illegal, Level, ReadError, Script};

/// Give the computer's move, with its hops, for each position
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hanxin checkers best startpos moves n1-m5 --movetime 100\n  hanxin checkers best saved.checkers"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// From 1, the weakest, to 3
    #[arg(long, value_name = "N", default_value_t = Level::TOP)]
    level: Level,
    /// The most time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    /// Decides between equal moves, and the errors of the weak levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let computer = Computer { level: arguments.level, time: Duration::from_millis(arguments.movetime) };
    let mut out = io::stdout().lock();
    arguments.input.for_each("startpos", |script| {
        let fault = match script.and_then(Script::resolve) {
            Ok(record) if record.game.ending().is_none() => {
                let mv =
                    computer.choose(&record.game, &mut Xoshiro256PlusPlus::seed_from_u64(arguments.seed), || false);
                return writeln!(out, "{}", record.game.position().route(mv)).map(|()| Vec::new());
            }
            Ok(_) => ReadError { line: 1, cause: Illegal::Over.to_string() },
            Err(fault) => fault,
        };
        writeln!(out, "none").map(|()| vec![fault])
    })
}
