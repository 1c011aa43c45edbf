//! Converting game records from any format that is read to one that is written.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::records::{Encoding, Notation, Record};
use crate::runs::{Observer, Output, open_input};

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Pgn,
    /// A position line for each game's main line.
    Lines,
    /// A FEN for every position of each main line.
    Fen,
}

pub(crate) struct Conversion<'a> {
    pub(crate) input_encoding: Option<Encoding>,
    pub(crate) target: Target,
    pub(crate) notation: Notation,
    pub(crate) encoding: Encoding,
    pub(crate) observer: &'a dyn Observer,
}

impl Conversion<'_> {
    pub(crate) fn run(&self, files: &[PathBuf], output: &Output) -> anyhow::Result<()> {
        output.replace_with(|out| {
            if self.encoding.is_utf16() {
                out.write_all(&self.encoding.encode("\u{feff}").0)?;
            }
            let written: u64 = files.iter().map(|path| self.convert(path, out)).sum::<io::Result<_>>()?;
            if let Some(path) = output.path().filter(|_| written == 0) {
                bail!("nothing was converted, so {} was not written", path.display());
            }
            Ok(())
        })
    }

    /// Returns how many games were written. Only a failure to write is an error: bad input is reported.
    fn convert(&self, path: &Path, out: &mut dyn Write) -> io::Result<u64> {
        let mut reader = match open_input(path, self.input_encoding) {
            Ok(reader) => reader,
            Err(error) => return self.report(&error, out).map(|()| 0),
        };
        let (mut count, mut written) = (0, 0);
        while let Some(entry) = reader.next() {
            count += 1;
            self.observer.advance(1);
            match entry {
                Ok(entry) => {
                    let text = self.target.write(entry.record(), self.notation);
                    let (bytes, missing) = self.encoding.encode(&text);
                    out.write_all(&bytes)?;
                    written += 1;
                    entry.flaws().iter().try_for_each(|flaw| self.report(flaw, out))?;
                    for warning in entry.warnings() {
                        out.flush().map(|()| self.observer.warn(warning))?;
                    }
                    if let Some(missing) = missing {
                        let (input, encoding) = (reader.name(), self.encoding.codec().name());
                        let loss = format!("{input}: game {count}: {encoding} has no '{missing}', so ? stands for it");
                        self.report(&loss, out)?;
                    }
                }
                Err(error) => self.report(&error, out)?,
            }
            if reader.is_live() {
                out.flush()?;
            }
        }
        if count == 0 {
            self.report(&format_args!("{}: no game or position was found", reader.name()), out)?;
        }
        Ok(written)
    }

    fn report(&self, problem: &dyn Display, out: &mut dyn Write) -> io::Result<()> {
        // On a terminal the message then stands next to the games around it.
        out.flush().map(|()| self.observer.problem(problem))
    }
}

impl Target {
    fn write(self, record: &Record, notation: Notation) -> String {
        let mut position = record.start().clone();
        match self {
            Target::Pgn => record.to_pgn(notation),
            Target::Lines => match notation.write_line(&position, record.moves()).join(" ") {
                moves if moves.is_empty() => format!("{position}\n"),
                moves => format!("{position} moves {moves}\n"),
            },
            Target::Fen => record.moves().fold(format!("{position}\n"), |mut text, mv| {
                position.make(mv);
                let _ = writeln!(text, "{position}");
                text
            }),
        }
    }
}
