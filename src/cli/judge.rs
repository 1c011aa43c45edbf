//! `hanxin judge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::record_options::InputOptions;
use super::rule_options::RuleOptions;
use super::terminal::complain;
use crate::runs::Output;

/// Rule on the final position of each game, and say why
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'startpos moves h2e2' | hanxin judge --rules asian -")]
pub(super) struct Arguments {
    /// A file of position lines or games, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    input: InputOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    Output::check_standard(std::slice::from_ref(&arguments.file))?;
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for entry in arguments.input.open(&arguments.file)? {
        match entry.map(|entry| entry.game()) {
            Ok(game) => match game.verdict(arguments.rules.rules()) {
                Some(verdict) => writeln!(out, "{}\t{}", verdict.outcome, verdict.reason)?,
                None => writeln!(out, "ongoing\t{} to move", game.position().side_to_move())?,
            },
            Err(error) if error.line() == 0 => return Err(error.into()),
            Err(error) => {
                writeln!(out, "illegal\t{}", error.cause())?;
                complain(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
