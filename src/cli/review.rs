//! `hanxin review`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::language::LanguageOptions;
use super::other_engine::OtherEngineOption;
use super::record_options::{InputOptions, OutputEncoding, format_of};
use super::search_options::{EngineOptions, LimitOptions};
use super::tablebase_options::report_trouble;
use super::terminal::{Terminal, wrong_usage};
use crate::analysis::cells::RowFormat;
use crate::analysis::review::{self, Format, Language, Writer};
use crate::records::{Encoding, GameFormat, Style};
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
,
    group = clap::ArgGroup::new("outputs").multiple(true)
)]
pub(super) struct Arguments {
    /// Files or folders of games, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// What to write [default: what the output's extension says, or else pgn]
    #[arg(long, alias = "to", value_enum, ignore_case = true)]
    format: Option<FormatName>,
    #[command(flatten)]
    words_out: LanguageOptions,
    #[command(flatten)]
    encoding: OutputEncoding,
    /// Also write a row for each player to this file: CSV, or JSONL if it is named .jsonl
    #[arg(long, value_name = "FILE", group = "outputs")]
    summary: Option<PathBuf>,
    /// Review only these of each file's games: 3, 3-5 or 3-
    #[arg(long, alias = "game", value_name = "RANGE", value_parser = game_range)]
    games: Option<RangeInclusive<usize>>,
    /// Write to this file
    #[arg(long, short, value_name = "FILE", group = "outputs")]
    output: Option<PathBuf>,
    /// Replace the output file even if it is not an untouched review of these games
    #[arg(long, requires = "outputs")]
    overwrite: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    other: OtherEngineOption,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// The games with comments, marks and variations added
    Pgn,
    /// The same for XQStudio and most Chinese programs
    Xqf,
    /// The same for forums and web pages
    #[value(alias = "ubb")]
    Dhtmlxq,
    /// One page with a board and a graph
    #[value(alias = "htm")]
    Html,
    /// A JSON object for each move
    Jsonl,
    /// A row for each move
    Csv,
}

fn game_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(usize::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("games count from 1, and a range is written 3-5 or 3-"),
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let style = match arguments.style() {
        Ok(style) => style,
        Err(misuse) => return wrong_usage(misuse),
    };
    let inputs = arguments.input.inputs(&arguments.words);
    let check = |path: Option<&PathBuf>, own| {
        Output::check(path.map(PathBuf::as_path), &inputs.files(), own, arguments.overwrite)
    };
    let output = check(arguments.output.as_ref(), Own::Inspected)?;
    let summary = arguments.summary.as_ref().map(|path| check(Some(path), Own::Nothing)).transpose()?;
    if output.is_standard() && summary.as_ref().is_some_and(Output::is_standard) {
        return wrong_usage("the review and its summary cannot both go to standard output");
    }
    let (terminal, limits) = (Terminal::beside(&output), arguments.limits.limits_or(Limits::move_time(DEFAULT_TIME)));
    let writer = Writer::new(output, style, &terminal)?;
    let mut engines = arguments.engines.config(&terminal)?;
    arguments.other.apply(&mut engines, &limits, 1, &terminal)?;
    let wanted = arguments.games.unwrap_or(1..=usize::MAX);
    let players = review::run(&inputs, wanted, (engines.clone(), &limits), writer, &terminal)?;
    match summary {
        Some(summary) => {
            let is_jsonl = matches!(format_of(summary.path()), Ok(Some(FormatName::Jsonl)));
            summary.update(players.rows(if is_jsonl { RowFormat::Jsonl } else { RowFormat::Csv }).as_bytes(), true)?;
        }
        None if matches!(style.0, Format::Rows(_)) || inputs.has_several => terminal.note(&players.table()),
        None => {}
    }
    report_trouble(engines.tablebase.as_ref(), &terminal);
    Ok(terminal.status())
}

impl Arguments {
    fn style(&self) -> Result<(Format, Language, Style), String> {
        let name = self
            .format
            .map_or_else(|| format_of(self.output.as_deref()), |name| Ok(Some(name)))?
            .unwrap_or(FormatName::Pgn);
        let notation = self.words_out.notation(matches!(name, FormatName::Html));
        let style = self.encoding.style(Some(notation), matches!(name, FormatName::Xqf))?;
        let format = match (name, style.encoding) {
            (FormatName::Pgn, Encoding::Utf8) => Format::Pgn,
            (FormatName::Html, Encoding::Utf8) => Format::Html,
            (FormatName::Html, _) => return Err("a page is always written as UTF-8".into()),
            (FormatName::Pgn, _) => Format::Games(GameFormat::Pgn),
            (FormatName::Xqf, _) => Format::Games(GameFormat::Xqf),
            (FormatName::Dhtmlxq, _) => Format::Games(GameFormat::DhtmlXq),
            (FormatName::Jsonl, _) => Format::Rows(RowFormat::Jsonl),
            (FormatName::Csv, _) => Format::Rows(RowFormat::Csv),
        };
        Ok((format, self.words_out.language(style), style))
    }
}
