//! `hanxin checkers perft`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::input::Input;
use crate::checkers::Script;

/// Count the lines of whole turns, for each first move and in all
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin checkers perft 4 --players 6")]
pub(super) struct Arguments {
    /// The length of the lines, in turns
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(Arguments { depth, input }: Arguments) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    input.for_each("startpos", |script| {
        let game = match script.and_then(Script::resolve) {
            Ok(record) => record.game,
            Err(fault) => return Ok(vec![fault]),
        };
        let mut total = u64::from(depth == 0);
        for mv in game.position().legal_moves().into_iter().filter(|_| depth > 0) {
            let count = game.position().after(mv).perft(depth - 1);
            writeln!(out, "{mv}: {count}")?;
            total += count;
        }
        writeln!(out, "{total}").map(|()| Vec::new())
    })
}
