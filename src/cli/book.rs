//! `hanxin book`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use unicode_width::UnicodeWidthStr;

use super::record_options::{InputOptions, NotationOption};
use super::rule_options::RuleOptions;
use super::terminal::Terminal;
use super::workers::Jobs;
use crate::analysis::books::{self, Check, Recipe};
use crate::book::Book;
use crate::rules::Game;
use crate::runs::Output;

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
    /// Replace the output file even if it is not an untouched book from this command
    #[arg(long, requires = "output")]
    overwrite: bool,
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
    let output = Output::check(arguments.output.as_deref(), &arguments.files, books::OWN, arguments.overwrite)?;
    let (margin, rules, jobs) = (i32::from(arguments.margin), arguments.rules.rules(), arguments.jobs.count());
    let check = arguments.check.map(|nodes| Check { nodes, margin, rules, jobs });
    let (recipe, terminal) =
        (Recipe { depth: arguments.depth.into(), least_games: arguments.min_games, check }, Terminal::beside(&output));
    let (book, summary) = books::build(&arguments.files, arguments.input.encoding(), &recipe, &terminal)?;
    books::write(&book, &arguments.comment, &output)?;
    if let Some(path) = output.path() {
        terminal.print(&format!("{}: {summary}\n", path.display()))?;
    }
    Ok(terminal.status())
}

fn show(arguments: &Show) -> anyhow::Result<ExitCode> {
    let game: Game = arguments.position.join(" ").parse().map_err(anyhow::Error::msg)?;
    Output::check_standard(arguments.book.as_slice())?;
    let loaded = arguments.book.as_deref().map(Book::load).transpose()?;
    let moves = loaded.as_ref().unwrap_or_else(|| Book::built_in()).moves(game.position());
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
