//! `hanxin convert`.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::record_options::{EncodingName, InputOptions, NotationOption};
use super::{complain, progress};
use crate::records::{Encoding, Notation, Record};
use crate::runs::output;

/// Convert game records: PGN, WXF, XQF, CBR, CBL, CBF, DhtmlXQ, pasted move lists and position lines
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hanxin convert game.xqf library.cbl --to pgn --notation chinese --output games.pgn\n  \
                        hanxin convert games.pgn --to fen"
)]
pub(super) struct Arguments {
    /// Files in any of those formats, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "pgn", ignore_case = true)]
    to: Target,
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    input: InputOptions,
    /// The output's encoding, for older programs
    #[arg(long, value_enum, value_name = "ENCODING", default_value = "utf-8", ignore_case = true)]
    encoding_out: EncodingName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Games with their tags, comments and variations
    Pgn,
    /// `FEN moves ...` for each game's main line
    Lines,
    /// A FEN for every position of each main line
    Fen,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let file = output::file(arguments.output.as_deref());
    file.map_or(Ok(()), |file| output::check_new(file, &arguments.files, arguments.overwrite))?;
    let is_on_screen = file.is_none() && io::stdout().is_terminal();
    // Windows' console takes characters, whatever its code page, and has no use for bytes.
    let encoding = if cfg!(windows) && is_on_screen { Encoding::Utf8 } else { arguments.encoding_out.into() };
    // Output on the terminal is its own sign of progress, and a bar would garble it.
    let bar = if is_on_screen { indicatif::ProgressBar::hidden() } else { progress::bar(None, "games") };
    output::write_to(file, |out| {
        if encoding.is_utf16() {
            out.write_all(&encoding.encode("\u{feff}").0)?;
        }
        let mut converter =
            Converter { arguments: &arguments, encoding, out, bar, written: 0, status: ExitCode::SUCCESS };
        let converted = arguments.files.iter().try_for_each(|path| converter.convert(path));
        converter.bar.finish_and_clear();
        converted?;
        if let Some(file) = file.filter(|_| converter.written == 0) {
            anyhow::bail!("nothing was converted, so {} was not written", file.display());
        }
        Ok(converter.status)
    })
}

struct Converter<'a> {
    arguments: &'a Arguments,
    encoding: Encoding,
    out: &'a mut dyn Write,
    written: u64,
    bar: indicatif::ProgressBar,
    status: ExitCode,
}

impl Converter<'_> {
    /// Only a failure to write is an error. Bad input is reported, and the work goes on.
    fn convert(&mut self, path: &Path) -> io::Result<()> {
        let mut reader = match self.arguments.input.open(path) {
            Ok(reader) => reader,
            Err(error) => return self.report(error),
        };
        let (encoding, mut count) = (self.encoding, 0);
        while let Some(entry) = reader.next() {
            count += 1;
            self.bar.inc(1);
            match entry {
                Ok(entry) => {
                    let text = self.arguments.to.write(entry.record(), self.arguments.notation.notation());
                    let (bytes, missing) = encoding.encode(&text);
                    self.out.write_all(&bytes)?;
                    self.written += 1;
                    entry.flaws().iter().try_for_each(|flaw| self.report(flaw))?;
                    if let Some(missing) = missing {
                        let (input, encoding) = (reader.name(), encoding.codec().name());
                        self.report(format_args!(
                            "{input}: game {count}: {encoding} has no '{missing}', so ? stands for it"
                        ))?;
                    }
                }
                Err(error) => self.report(error)?,
            }
            if reader.is_live() {
                self.out.flush()?;
            }
        }
        if count == 0 { self.report(format_args!("{}: no game or position was found", reader.name())) } else { Ok(()) }
    }

    fn report(&mut self, problem: impl std::fmt::Display) -> io::Result<()> {
        // On a terminal the message then stands next to the games around it.
        self.out.flush()?;
        self.bar.suspend(|| complain(problem));
        self.status = ExitCode::FAILURE;
        Ok(())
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
