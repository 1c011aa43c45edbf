//! `hanxin convert`.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use encoding_rs::EncoderResult;

use super::record_options::{EncodingName, InputOptions, NotationOption};
use super::{complain, progress};
use crate::records::{Encoding, Notation, Record};

/// Convert game records: PGN, WXF, XQF, CBR, CBL, CBF, DhtmlXQ, pasted move lists and position lines
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanxin convert game.xqf library.cbl --to pgn --notation chinese > games.pgn\n  \
                        hanxin convert games.pgn --to fen")]
pub(super) struct Arguments {
    /// Files in any of those formats, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write to standard output
    #[arg(long, value_enum, default_value = "pgn", ignore_case = true)]
    to: Target,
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
    let mut converter = Converter {
        arguments: &arguments,
        out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
        // Output on the terminal is its own sign of progress, and a bar would garble it.
        bar: if io::IsTerminal::is_terminal(&io::stdout()) {
            indicatif::ProgressBar::hidden()
        } else {
            progress::bar(None, "games")
        },
        status: ExitCode::SUCCESS,
    };
    let encoding = Encoding::from(arguments.encoding_out);
    if encoding.is_utf16() {
        converter.out.write_all(&encode("\u{feff}", encoding).0)?;
    }
    let written = arguments.files.iter().try_for_each(|path| converter.convert(path));
    converter.bar.finish_and_clear();
    written.and_then(|()| converter.out.flush())?;
    Ok(converter.status)
}

struct Converter<'a> {
    arguments: &'a Arguments,
    out: BufWriter<io::StdoutLock<'static>>,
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
        let encoding = Encoding::from(self.arguments.encoding_out);
        let mut count = 0;
        while let Some(entry) = reader.next() {
            count += 1;
            self.bar.inc(1);
            match entry {
                Ok(entry) => {
                    let text = self.arguments.to.write(entry.record(), self.arguments.notation.notation());
                    let (bytes, missing) = encode(&text, encoding);
                    self.out.write_all(&bytes)?;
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

/// The text's bytes, and the first character that the encoding lacks.
fn encode(text: &str, encoding: Encoding) -> (Vec<u8>, Option<char>) {
    match encoding {
        Encoding::Utf16Le => return (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), None),
        Encoding::Utf16Be => return (text.encode_utf16().flat_map(u16::to_be_bytes).collect(), None),
        _ => {}
    }
    let mut encoder = encoding.codec().new_encoder();
    let (mut rest, mut bytes, mut missing) = (text, Vec::new(), None);
    loop {
        bytes.reserve(rest.len() + 16);
        let (result, read) = encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, true);
        rest = &rest[read..];
        match result {
            EncoderResult::InputEmpty => return (bytes, missing),
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(c) => {
                missing.get_or_insert(c);
                bytes.push(b'?');
            }
        }
    }
}
