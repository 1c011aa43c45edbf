//! `hanxin review`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::record_options::{InputOptions, NotationName};
use super::search_options::{CrewOptions, LimitOptions};
use super::{complain, output, progress};
use crate::analysis::review::{self, Review, Style, Words};
use crate::records::Notation;
use crate::search::{Control, Limits};

/// 100 plies take at most 210 searches, and so 26 seconds on one core, however slow it is.
const DEFAULT_TIME: Duration = Duration::from_millis(120);
/// The whole file is written anew when a game is done, but no oftener than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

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

struct Writer<'a> {
    file: Option<&'a Path>,
    format: Format,
    style: Style,
    reviews: Vec<Review>,
    /// How many of the reviews the file holds, and since when.
    saved: Option<(usize, Instant)>,
}

impl Writer<'_> {
    fn new(arguments: &Arguments) -> anyhow::Result<Writer<'_>> {
        let file = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = file {
            output::check_distinct(path, std::slice::from_ref(&arguments.file))?;
            check_replaceable(path, arguments.overwrite)?;
        }
        let extension = file.and_then(Path::extension).map(|extension| extension.to_ascii_lowercase());
        let is_page = extension.is_some_and(|extension| extension == "html" || extension == "htm");
        let format = arguments.format.unwrap_or(if is_page { Format::Html } else { Format::Pgn });
        let (words, notation) = match (arguments.language, format) {
            (Language::Zh, _) => (&Words::CHINESE, Notation::Chinese),
            (Language::En, Format::Html) => (&Words::ENGLISH, Notation::Wxf),
            (Language::En, Format::Pgn) => (&Words::ENGLISH, Notation::Iccs),
        };
        let style = Style { words, notation: arguments.notation.map_or(notation, Notation::from) };
        Ok(Writer { file, format, style, reviews: Vec::new(), saved: None })
    }

    fn add(&mut self, review: Review) -> anyhow::Result<()> {
        if self.file.is_none() && self.format == Format::Pgn {
            return Ok(io::stdout().write_all(review.to_pgn(self.style).as_bytes())?);
        }
        self.reviews.push(review);
        // A pipe or a device would get the games once for every save.
        let is_replaceable = self.file.is_some_and(|path| path.is_file() || !path.exists());
        let is_due = self.saved.is_none_or(|(_, time)| time.elapsed() >= SAVE_INTERVAL);
        if is_replaceable && is_due { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> anyhow::Result<()> {
        if self.reviews.len() == self.saved.map_or(0, |(count, _)| count) {
            return Ok(());
        }
        let text: String = match self.format {
            Format::Pgn => self.reviews.iter().map(|review| review.to_pgn(self.style)).collect(),
            Format::Html => review::to_html(&self.reviews, self.style),
        };
        match self.file {
            Some(path) => output::replace(path, text.as_bytes())?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        self.saved = Some((self.reviews.len(), Instant::now()));
        Ok(())
    }
}

/// Refuses before the work what would fail after it, or would destroy something other than a review.
fn check_replaceable(path: &Path, overwrite: bool) -> anyhow::Result<()> {
    let name = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    if path.is_file() && !overwrite {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
        if read.with_context(|| format!("cannot read {name}"))? == 0 {
            return Ok(());
        } else if !review::is_review(&String::from_utf8_lossy(&start)) {
            bail!("{name} is not an earlier review; choose another --output, or add --overwrite to replace it");
        }
        complain(format_args!("replacing the earlier review in {name}"));
    }
    Ok(())
}
