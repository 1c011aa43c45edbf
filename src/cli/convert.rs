//! `hanxin convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::record_options::{EncodingName, InputOptions, NotationOption};
use super::terminal::{Terminal, wrong_usage};
use crate::analysis::convert::{Conversion, Target};
use crate::records::{Encoding, Notation};
use crate::runs::{Observer, Output, Own};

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
    to: TargetName,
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
enum TargetName {
    /// Games with their tags, comments and variations
    Pgn,
    /// `FEN moves ...` for each game's main line
    Lines,
    /// A FEN for every position of each main line
    Fen,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let notation = match (arguments.notation.notation(), arguments.encoding_out.into(), arguments.to) {
        (notation, _, TargetName::Fen) => notation,
        // Big5 has no simplified characters.
        (Notation::Chinese, Encoding::Big5, _) => Notation::Traditional,
        (Notation::Chinese | Notation::Traditional, Encoding::Latin1, _) => {
            return wrong_usage("latin1 cannot hold Chinese moves; choose another --notation or --encoding-out");
        }
        (notation, ..) => notation,
    };
    let output = Output::check(arguments.output.as_deref(), &arguments.files, Own::Nothing, arguments.overwrite)?;
    let (is_on_screen, terminal) = (output.path().is_none() && io::stdout().is_terminal(), Terminal::new());
    // Output on the terminal is its own sign of progress, and a bar would garble it.
    if !is_on_screen {
        terminal.begin(None, "games");
    }
    let conversion = Conversion {
        input_encoding: arguments.input.encoding(),
        target: match arguments.to {
            TargetName::Pgn => Target::Pgn,
            TargetName::Lines => Target::Lines,
            TargetName::Fen => Target::Fen,
        },
        notation,
        // Windows' console takes characters, whatever its code page, and has no use for bytes.
        encoding: if cfg!(windows) && is_on_screen { Encoding::Utf8 } else { arguments.encoding_out.into() },
        observer: &terminal,
    };
    conversion.run(&arguments.files, &output)?;
    Ok(terminal.status())
}
