//! `hanxin convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::at::AtName;
use super::filter_options::FilterOptions;
use super::record_options::{InputOptions, NotationOption, OutputEncoding, format_of};
use super::terminal::{Terminal, wrong_usage};
use crate::analysis::At;
use crate::analysis::cells::RowFormat;
use crate::analysis::convert::{Conversion, Duplicates, Picture, Target};
use crate::records::{Encoding, GameFormat, Notation, Style};
use crate::runs::{Observer, Output, Own};

/// Convert game records, search among them, or draw their positions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanxin convert game.xqf library.cbl --notation chinese --output games.pgn\n  \
                        hanxin convert collection --player 胡荣华 --duplicates drop --to xqf --output-dir hu\n  \
                        hanxin convert 'startpos moves h2e2' --arrow h9g7 --output position.svg")]
pub(super) struct Arguments {
    /// Files, folders or zip archives of games or positions, - for standard input, or one position
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// What to write [default: what the output's extension says, or else pgn]
    #[arg(long, value_enum, ignore_case = true)]
    to: Option<TargetName>,
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE", group = "destination")]
    output: Option<PathBuf>,
    /// Write a file in this folder for each file read; of XQF and SVG, for each game
    #[arg(long, value_name = "DIR", group = "destination")]
    output_dir: Option<PathBuf>,
    /// Replace output files that exist
    #[arg(long, requires = "destination")]
    overwrite: bool,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    encoding: OutputEncoding,
    /// Which positions of a game are drawn [default: end]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Diagrams")]
    at: Option<AtName>,
    /// Draw an arrow for this move. It may be given several times
    #[arg(long, value_name = "MOVE", value_delimiter = ',', help_heading = "Diagrams")]
    arrow: Vec<String>,
    /// Put Black at the bottom
    #[arg(long, help_heading = "Diagrams")]
    flip: bool,
    #[command(flatten)]
    filter: FilterOptions,
    /// What becomes of a game with the same moves as an earlier one
    #[arg(long, value_enum, default_value = "keep", ignore_case = true)]
    duplicates: DuplicatesName,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TargetName {
    /// Games with their tags, comments and variations
    Pgn,
    /// The same for XQStudio and most Chinese programs
    Xqf,
    /// The same for forums and web pages
    #[value(alias = "ubb")]
    Dhtmlxq,
    /// Diagrams
    Svg,
    /// `FEN moves ...` for each game's main line
    Lines,
    /// A FEN for every position of each main line
    Fen,
    /// A JSON object for each game
    Jsonl,
    /// A row for each game
    Csv,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum DuplicatesName {
    Keep,
    Drop,
    /// Write no games, but the file and number of each duplicate and of its first copy
    List,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (target, mut style) = match arguments.target() {
        Ok(chosen) => chosen,
        Err(misuse) => return wrong_usage(misuse),
    };
    let (inputs, positions) = (arguments.input.inputs(&arguments.words), arguments.filter.positions(arguments.input));
    let files = [inputs.files(), positions.files()].concat();
    let output = Output::check(arguments.output.as_deref(), &files, Own::Nothing, arguments.overwrite)?;
    let is_on_screen = output.path().is_none() && arguments.output_dir.is_none() && io::stdout().is_terminal();
    if is_on_screen && matches!(target, Target::Game(GameFormat::Xqf)) {
        return wrong_usage("XQF is not text; give --output FILE");
    }
    let terminal = Terminal::new();
    // Output on the terminal is its own sign of progress, and a bar would garble it.
    if !is_on_screen {
        terminal.begin(None, "games");
    } else if cfg!(windows) {
        // Its console takes characters, whatever its code page, and has no use for bytes.
        style.encoding = Encoding::Utf8;
    }
    let duplicates = [Duplicates::Keep, Duplicates::Drop, Duplicates::List][arguments.duplicates as usize];
    let mut conversion = Conversion::new(target, style, arguments.filter.filter(&positions)?, duplicates, &terminal);
    match &arguments.output_dir {
        Some(folder) => conversion.run_by_file(&inputs, folder, arguments.overwrite)?,
        None => conversion.run(&inputs, &output)?,
    }
    Ok(terminal.status())
}

impl Arguments {
    fn target(&self) -> Result<(Target, Style), String> {
        let (is_list, notation) = (self.duplicates == DuplicatesName::List, self.notation.notation());
        let to = match self.to {
            _ if is_list && (self.to.is_some() || self.output_dir.is_some()) => {
                return Err("--duplicates list writes no games, so it takes neither --to nor --output-dir".into());
            }
            _ if is_list => TargetName::Lines,
            Some(to) => to,
            None => format_of(self.output.as_deref())?.unwrap_or(TargetName::Pgn),
        };
        if to != TargetName::Svg && (self.at.is_some() || self.flip || !self.arrow.is_empty()) {
            return Err("--at, --arrow and --flip are for --to svg".into());
        }
        let has_lines = matches!(to, TargetName::Lines | TargetName::Jsonl | TargetName::Csv);
        if has_lines && notation == Notation::San {
            return Err(
                "SAN counts ranks from 1 and position lines from 0; choose --to pgn or another --notation".into()
            );
        }
        let style =
            self.encoding.style((has_lines || to == TargetName::Pgn).then_some(notation), to == TargetName::Xqf)?;
        let target = match to {
            TargetName::Pgn => Target::Game(GameFormat::Pgn),
            TargetName::Xqf => Target::Game(GameFormat::Xqf),
            TargetName::Dhtmlxq => Target::Game(GameFormat::DhtmlXq),
            TargetName::Svg if style.encoding != Encoding::Utf8 => return Err("SVG is always written as UTF-8".into()),
            TargetName::Svg => Target::Svg(Picture {
                at: self.at.map_or(At::End, At::from),
                arrows: self.arrow.clone(),
                is_flipped: self.flip,
            }),
            TargetName::Lines => Target::Lines,
            TargetName::Fen => Target::Fen,
            TargetName::Jsonl => Target::Rows(RowFormat::Jsonl),
            TargetName::Csv => Target::Rows(RowFormat::Csv),
        };
        Ok((target, style))
    }
}
