//! `hanxin review`.

mod writer;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use writer::Writer;

use super::record_options::{InputOptions, NotationName};
use super::search_options::{CrewOptions, LimitOptions};
use super::{complain, progress};
use crate::analysis::review::Review;
use crate::search::{Control, Limits};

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
    format: Option<Format>,
    /// The language of the review's own words
    #[arg(long, alias = "lang", value_enum, default_value = "en", ignore_case = true)]
    language: Language,
    /// How moves are written [default: chinese in Chinese; otherwise iccs in PGN and wxf on the page]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationName>,
    /// Review only these of the file's games: 3, 3-5 or 3-
    #[arg(long, alias = "game", value_name = "RANGE", value_parser = game_range)]
    games: Option<RangeInclusive<usize>>,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file even if it is not an earlier review
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    crew: CrewOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The games with comments, marks and variations added
    Pgn,
    /// One page with a board and a graph
    Html,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// English
    #[value(alias = "english")]
    En,
    /// 简体中文
    #[value(aliases = ["chinese", "zh-cn"])]
    Zh,
}

fn game_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(usize::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("games count from 1, and a range is written 3-5 or 3-"),
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let reader = arguments.input.open(&arguments.file)?;
    let (name, wanted) = (reader.name().to_owned(), arguments.games.clone().unwrap_or(1..=usize::MAX));
    let limits = arguments.limits.limits_or(Limits::move_time(DEFAULT_TIME));
    let mut writer = Writer::new(&arguments)?;
    let (mut status, mut count) = (ExitCode::SUCCESS, 0);
    let mut report = |problem: &dyn std::fmt::Display| {
        complain(problem);
        status = ExitCode::FAILURE;
    };
    for entry in reader.take(*wanted.end()) {
        count += 1;
        match entry {
            Err(error) if error.line() == 0 || wanted.contains(&count) => report(&error),
            Ok(entry) if wanted.contains(&count) => {
                entry.flaws().iter().for_each(|flaw| report(flaw));
                let plies = entry.record().moves().count() as u64;
                if plies == 0 {
                    report(&format_args!("{name}: game {count} has no moves; `hanxin analyze` takes positions"));
                    continue;
                }
                let bar = progress::bar(Some(plies), "moves").with_message(format!("in game {count}"));
                let review =
                    Review::new(entry.into_record(), arguments.crew.crew(), &limits, &Control::new(), |moves| {
                        bar.inc(moves as u64)
                    });
                bar.finish_and_clear();
                writer.add(review?)?;
            }
            _ => {}
        }
    }
    writer.save()?;
    ensure!(count > 0, "{name}: no game was found");
    ensure!(count >= *wanted.start(), "{name}: there is no game {}; the last is game {count}", wanted.start());
    Ok(status)
}
