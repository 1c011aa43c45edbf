//! `hanxin review`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::language::LanguageName;
use super::record_options::{InputOptions, NotationName};
use super::search_options::{EngineOptions, LimitOptions};
use super::tablebase_options::report_trouble;
use super::terminal::Terminal;
use crate::analysis::review::{self, Format, Language, Writer};
use crate::records::Notation;
use crate::runs::{Output, Own};
use crate::search::Limits;

/// 100 plies take at most 210 searches, and so 26 seconds on one core, however slow it is.
const DEFAULT_TIME: Duration = Duration::from_millis(120);

/// Mark the mistakes in a game, and show what was better
#[derive(clap::Args)]
#[command(
    after_help = "With no limit given, a search ends after 120 ms. A move takes one or two on average.\n\nExamples:\n  \
                        hanxin review game.xqf --language zh --output game.html\n  \
                        hanxin review games.pgn --games 3-5 --movetime 1000 > annotated.pgn"
)]
pub(super) struct Arguments {
    /// A file of games in any format that `convert` reads, or - for standard input
    file: PathBuf,
    /// What to write [default: html for an output named .html, otherwise pgn]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// The language of the review's own words
    #[arg(long, alias = "lang", value_enum, default_value = "en", ignore_case = true)]
    language: LanguageName,
    /// How moves are written [default: chinese in Chinese; otherwise iccs in PGN and wxf on the page]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationName>,
    /// Review only these of the file's games: 3, 3-5 or 3-
    #[arg(long, alias = "game", value_name = "RANGE", value_parser = game_range)]
    games: Option<RangeInclusive<usize>>,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file even if it is not an untouched review of these games
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// The games with comments, marks and variations added
    Pgn,
    /// One page with a board and a graph
    Html,
}

fn game_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(usize::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("games count from 1, and a range is written 3-5 or 3-"),
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (reader, inputs) = (arguments.input.open(&arguments.file)?, std::slice::from_ref(&arguments.file));
    let output = Output::check(arguments.output.as_deref(), inputs, Own::Inspected, arguments.overwrite)?;
    let (style, terminal) = (arguments.style(output.path()), Terminal::beside(&output));
    let (wanted, limits) =
        (arguments.games.unwrap_or(1..=usize::MAX), arguments.limits.limits_or(Limits::move_time(DEFAULT_TIME)));
    let writer = Writer::new(output, style, &terminal)?;
    let engines = arguments.engines.config(&terminal)?;
    review::run(reader, wanted, (engines.clone(), &limits), writer, &terminal)?;
    report_trouble(engines.tablebase.as_ref(), &terminal);
    Ok(terminal.status())
}

impl Arguments {
    fn style(&self, file: Option<&Path>) -> (Format, Language, Notation) {
        let extension = file.and_then(Path::extension).map(|extension| extension.to_ascii_lowercase());
        let format = match self.format {
            Some(FormatName::Html) => Format::Html,
            None if extension.is_some_and(|extension| extension == "html" || extension == "htm") => Format::Html,
            Some(FormatName::Pgn) | None => Format::Pgn,
        };
        let (language, notation) = match (self.language, format) {
            (LanguageName::Zh, _) => (Language::Chinese, Notation::Chinese),
            (LanguageName::En, Format::Html) => (Language::English, Notation::Wxf),
            (LanguageName::En, Format::Pgn) => (Language::English, Notation::Iccs),
        };
        (format, language, self.notation.map_or(notation, Notation::from))
    }
}
