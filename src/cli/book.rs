//! `hanxin book`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use unicode_width::UnicodeWidthStr;

use super::record_options::{InputOptions, NotationOption};
use super::rule_options::RuleOptions;
use super::workers::Jobs;
use super::{complain, progress};
use crate::analysis::books::{self, Check, Tally};
use crate::book::{Book, Mirrored};
use crate::rules::Game;
use crate::runs::output;

/// Make an opening book from games, or look into one
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hanxin book build games.pgn --output my.book\n  hanxin book show startpos moves h2e2"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(Build),
    Show(Show),
}

/// Make a book from the main lines of games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hanxin book build games.pgn --output my.book --depth 20 --min-games 2 --check 50000"
)]
struct Build {
    /// Game files in any format, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the book is written [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many plies of each game count
    #[arg(long, value_name = "PLIES", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..=500))]
    depth: u16,
    /// Leave out moves that were played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Search each position and move for this many nodes, and drop the moves that the engine refutes
    #[arg(long, value_name = "NODES", value_parser = clap::value_parser!(u64).range(1..))]
    check: Option<u64>,
    /// How far below the engine's choice a refuted move scores, in centipawns
    #[arg(long, value_name = "CP", default_value_t = 40, requires = "check")]
    margin: u16,
    /// A comment for the top of the book, such as the credit for its games
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    comment: String,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    jobs: Jobs,
}

/// List a position's book moves, with their share of the choice and how they did for the side to move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin book show startpos moves h2e2 --notation chinese")]
struct Show {
    /// `startpos` or a FEN, then optionally `moves` and ICCS moves
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// A book file [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationOption,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.action {
        Action::Build(arguments) => build(&arguments),
        Action::Show(arguments) => show(&arguments),
    }
}

fn build(arguments: &Build) -> anyhow::Result<ExitCode> {
    let file = output::file(arguments.output.as_deref());
    file.map_or(Ok(()), |path| output::check_distinct(path, &arguments.files))?;
    let (mut tally, mut status) = (Tally::default(), ExitCode::SUCCESS);
    let games = progress::bar(None, "games");
    for path in &arguments.files {
        for entry in arguments.input.open(path)? {
            match entry.map(|entry| entry.into_record()) {
                Ok(record) => {
                    tally.add(record.start(), record.moves().take(usize::from(arguments.depth)), record.result());
                    games.inc(1);
                }
                Err(error) => {
                    games.suspend(|| complain(error));
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    games.finish_and_clear();
    let mut book = tally.into_book(arguments.min_games);
    let positions = books::positions(&book);
    let (read, least) = (games.position(), arguments.min_games.max(1));
    ensure!(!positions.is_empty(), "no move was played in {least} or more of the {read} games, so there is no book");
    let mut summary = format!("{} positions from {read} games", positions.len());
    if let Some(nodes) = arguments.check {
        let (margin, jobs) = (i32::from(arguments.margin), arguments.jobs.count());
        let bar = progress::bar(Some(positions.len() as u64), "positions checked");
        let refuted =
            Check { nodes, margin, rules: arguments.rules.rules(), jobs }
                .apply(&mut book, &positions, || bar.inc(1))?;
        bar.finish_and_clear();
        summary += &format!("; {refuted} moves refuted");
    }
    let text = book.to_text(&arguments.comment);
    match file {
        Some(path) => {
            output::replace(path, text.as_bytes())?;
            writeln!(io::stdout(), "{}: {summary}", path.display())?;
        }
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(status)
}

fn show(arguments: &Show) -> anyhow::Result<ExitCode> {
    let game: Game = arguments.position.join(" ").parse().map_err(anyhow::Error::msg)?;
    let loaded = arguments.book.as_deref().map(Book::load).transpose()?;
    let moves = loaded.as_ref().unwrap_or_else(|| Book::built_in()).moves(&Mirrored::new(game.position()));
    let mut out = io::stdout().lock();
    if moves.is_empty() {
        writeln!(out, "the position is not in the book")?;
        return Ok(ExitCode::SUCCESS);
    }
    let total: f64 = moves.iter().map(|entry| f64::from(entry.weight)).sum();
    writeln!(out, "move      chosen   games    wins   draws  losses   score")?;
    for entry in moves {
        let name = arguments.notation.notation().write(game.position(), entry.mv);
        let padding = 9_usize.saturating_sub(name.width());
        let ([wins, draws, losses], games) = (entry.results, entry.games());
        let chosen = 100.0 * f64::from(entry.weight) / total.max(1.0);
        let score = entry.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
        writeln!(out, "{name}{:padding$}{chosen:6.1}% {games:7} {wins:7} {draws:7} {losses:7} {score:>7}", "")?;
    }
    Ok(ExitCode::SUCCESS)
}
