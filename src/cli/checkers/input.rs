//! Where the games come from: the command line, or a file or standard input with position lines or one saved game.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;

use crate::checkers::{ReadError, Script, Seating, read_each};
use crate::cli::terminal::complain;
use crate::runs::Output;

#[derive(clap::Args)]
pub(super) struct Input {
    /// `startpos` or a position, then optionally `moves` and moves; or a saved game, a file of such lines, or - for
    /// standard input
    position: Vec<String>,
    /// How many play in `startpos`: 2, 3, 4 or 6 [default: 2]
    #[arg(long, value_name = "N")]
    players: Option<Seating>,
}

impl Input {
    /// Hands each game to `answer`, and reports the faults that it returns. `usual` stands for no argument.
    pub(super) fn for_each(
        &self,
        usual: &str,
        mut answer: impl FnMut(Result<Script, ReadError>) -> io::Result<Vec<ReadError>>,
    ) -> anyhow::Result<ExitCode> {
        let words = if self.position.is_empty() { usual.to_owned() } else { self.position.join(" ") };
        let looks_like_position =
            self.position.len() > 1 || words.starts_with("startpos") || words.matches('/').count() > 9;
        let is_file = Path::new(&words).is_file() || !looks_like_position;
        Output::check_standard(is_file.then(|| words.clone().into()).as_slice())?;
        let name = if words == "-" { "<stdin>" } else { &words };
        let mut status = ExitCode::SUCCESS;
        let mut take = |script: Result<Script, ReadError>, lines_before: usize| {
            for ReadError { line, cause } in answer(script)? {
                complain(if is_file { format!("{name}:{}: {cause}", lines_before + line) } else { cause });
                status = ExitCode::FAILURE;
            }
            Ok(())
        };
        if !is_file {
            take(Script::read(&words, self.players), 0)?;
        } else if words == "-" {
            read_each(io::stdin().lock(), name, self.players, take)?;
        } else {
            let file = File::open(name).with_context(|| format!("cannot read {name}"))?;
            read_each(BufReader::new(file), name, self.players, take)?;
        }
        Ok(status)
    }
}
