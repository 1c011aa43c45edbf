//! `hanxin judge`.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::rule_options::RuleOptions;
use crate::rules::Game;

/// Rule on the final position of each game, and say why
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'startpos moves h2e2' | hanxin judge --rules asian -")]
pub(super) struct Arguments {
    /// A file of position lines, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let input: Box<dyn BufRead> = if arguments.file.as_os_str() == "-" {
        Box::new(io::stdin().lock())
    } else {
        let file = std::fs::File::open(&arguments.file).with_context(|| arguments.file.display().to_string())?;
        Box::new(io::BufReader::new(file))
    };
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for line in input.lines() {
        match line?.parse::<Game>() {
            Ok(game) => match game.verdict(arguments.rules.rules()) {
                Some(verdict) => writeln!(out, "{}\t{}", verdict.outcome, verdict.reason)?,
                None => writeln!(out, "ongoing\t{} to move", game.position().side_to_move())?,
            },
            Err(error) => {
                writeln!(out, "illegal\t{error}")?;
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
