//! Where the games come from: the command line, or a file or standard input with position lines or one saved game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::checkers::{MAGIC, ReadError, Script, Seating};
use crate::cli::complain;

const LINE_BYTES: usize = 1 << 20;
const FILE_BYTES: usize = 16 << 20;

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
            self.read(io::stdin().lock(), name, take)?;
        } else {
            let file = File::open(name).with_context(|| format!("cannot read {name}"))?;
            self.read(BufReader::new(file), name, take)?;
        }
        Ok(status)
    }

    fn read(
        &self,
        mut source: impl BufRead,
        name: &str,
        mut take: impl FnMut(Result<Script, ReadError>, usize) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut bytes, mut is_empty, unreadable) = (Vec::new(), true, || format!("cannot read {name}"));
        for lines_before in 0.. {
            bytes.clear();
            if source.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).with_context(unreadable)? == 0
            {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            if bytes.len() > LINE_BYTES && !bytes.ends_with(b"\n") {
                take(
                    Err(ReadError { line: 1, cause: "the line is past the limit of 1 MiB".to_owned() }),
                    lines_before,
                )?;
                source.skip_until(b'\n').with_context(unreadable)?;
            } else if line.is_empty() || line.starts_with('#') {
                continue;
            } else {
                if line.starts_with(MAGIC) {
                    source.by_ref().take(FILE_BYTES as u64).read_to_end(&mut bytes).with_context(unreadable)?;
                    ensure!(bytes.len() <= FILE_BYTES, "{name}: the game is past the limit of 16 MiB");
                }
                take(Script::read(&String::from_utf8_lossy(&bytes), self.players), lines_before)?;
            }
            is_empty = false;
        }
        ensure!(!is_empty, "{name} holds no position");
        Ok(())
    }
}
