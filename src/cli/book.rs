//! `hanxin book`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::record_options::{InputOptions, NotationOption, OutputEncoding, format_of};
use super::rule_options::RuleOptions;
use super::terminal::{Terminal, wrong_usage};
use super::workers::Jobs;
use crate::analysis::books::{self, Check, Recipe};
use crate::book::{Book, Mirrored};
use crate::records::GameFormat;
use crate::runs::{Observer, Output, Own};

/// Make an opening book from games or from other books, look into one, or export it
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
    Export(Export),
    Merge(Merge),
    Show(Show),
}

/// Make a book from the main lines of games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hanxin book build games.pgn --output my.book --depth 20 --min-games 2 --check 50000"
)]
struct Build {
    /// Files or folders of games, or - for standard input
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
    /// A position, files or folders of positions or games, or - for standard input
    #[arg(default_value = "startpos", value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// Hanxin's book, an .obk, an .xqb or a BOOK.DAT [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// How the moves are listed
    #[arg(long, value_enum, default_value = "table", ignore_case = true)]
    format: Listing,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Listing {
    /// Columns for people
    Table,
    /// A JSON object for each move
    Jsonl,
}

/// Join books of any kind into one of Hanxin's, with the sums of their weights and counts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin book merge club.book masters.obk --output all.book")]
struct Merge {
    /// The books
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    /// A comment for the top of the book, such as the credit for its games
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    comment: String,
}

/// Write a book for other programs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin book export my.book --output my.obk")]
struct Export {
    /// A book of any kind [default: the built-in book]
    #[arg(value_name = "BOOK")]
    file: Option<PathBuf>,
    #[arg(long, hide = true, conflicts_with = "file")]
    book: Option<PathBuf>,
    /// What to write [default: what the output's extension says, or else pgn]
    #[arg(long, alias = "format", value_enum, ignore_case = true)]
    to: Option<Exported>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    encoding: OutputEncoding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Exported {
    /// A game for each first move, with variations
    Pgn,
    /// BingHe's database
    Obk,
}

#[derive(clap::Args)]
struct Destination {
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// How many plies of each line count
    #[arg(long, value_name = "PLIES", default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..=500))]
    depth: u16,
}

/// The extensions of a book that is not ours are refused.
#[derive(Clone, clap::ValueEnum)]
enum OwnFormat {
    Book,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.action {
        Action::Build(arguments) => build(&arguments),
        Action::Export(arguments) => export(arguments),
        Action::Merge(arguments) => merge(&arguments),
        Action::Show(arguments) => show(&arguments),
    }
}

fn build(arguments: &Build) -> anyhow::Result<ExitCode> {
    let inputs = arguments.input.inputs(&arguments.files);
    let output = Output::check(arguments.output.as_deref(), &inputs.files(), books::OWN, arguments.overwrite)?;
    let (margin, rules, jobs) = (i32::from(arguments.margin), arguments.rules.rules(), arguments.jobs.count());
    let check = arguments.check.map(|nodes| Check { nodes, margin, rules, jobs });
    let (recipe, terminal) =
        (Recipe { depth: arguments.depth.into(), least_games: arguments.min_games, check }, Terminal::beside(&output));
    if let Err(foreign) = format_of::<OwnFormat>(output.path()) {
        terminal.warn(&format_args!("the book is in Hanxin's format, as {foreign}, and see `hanxin book export`"));
    }
    let (book, summary) = books::build(&inputs, &recipe, &terminal)?;
    books::write(&book, &arguments.comment, &output)?;
    if let Some(path) = output.path() {
        terminal.print(&format!("{}: {summary}\n", path.display()))?;
    }
    Ok(terminal.status())
}

fn merge(Merge { books, destination, comment }: &Merge) -> anyhow::Result<ExitCode> {
    if let Err(misuse) = format_of::<OwnFormat>(destination.output.as_deref()) {
        return wrong_usage(format_args!("{misuse}, and see `hanxin book export`"));
    }
    let output = Output::check(destination.output.as_deref(), books, Own::Nothing, destination.overwrite)?;
    let terminal = Terminal::beside(&output);
    books::write(&destination.gather(books, &terminal)?, comment, &output)?;
    Ok(terminal.status())
}

fn export(Export { file, book, to, destination, notation, encoding }: Export) -> anyhow::Result<ExitCode> {
    let to = to.map_or_else(|| format_of(destination.output.as_deref()), |to| Ok(Some(to)));
    let (to, style) = match to.and_then(|to| Ok((to, encoding.style(Some(notation.notation()), false)?))) {
        Ok(chosen) => chosen,
        Err(misuse) => return wrong_usage(misuse),
    };
    let files = Vec::from_iter(file.or(book));
    let output = Output::check(destination.output.as_deref(), &files, Own::Nothing, destination.overwrite)?;
    let terminal = Terminal::beside(&output);
    let book = destination.gather(&files, &terminal)?;
    let bytes = match to.unwrap_or(Exported::Pgn) {
        Exported::Obk => books::to_obk(&book)?,
        Exported::Pgn => {
            let games =
                books::to_records(&book)?.into_iter().flat_map(|record| style.game(&record, GameFormat::Pgn).bytes);
            style.preamble().into_iter().chain(games).collect()
        }
    };
    output.update(&bytes, true)?;
    Ok(terminal.status())
}

impl Destination {
    /// With no file, it is the built-in book.
    fn gather(&self, files: &[PathBuf], terminal: &Terminal) -> anyhow::Result<Book> {
        let mut all = files.iter().map(Book::load).collect::<Result<Vec<_>, _>>()?;
        for (file, _) in files.iter().zip(&all).filter(|(_, book)| book.is_foreign()) {
            terminal
                .remark(&format_args!("of {}, only the positions that book moves lead to are taken", file.display()));
        }
        all.extend(files.is_empty().then(|| Book::built_in().clone()));
        books::merge(&all, self.depth.into(), terminal)
    }
}

fn show(arguments: &Show) -> anyhow::Result<ExitCode> {
    let (inputs, notation) = (arguments.input.inputs(&arguments.words), arguments.notation.notation());
    Output::check_standard(&[inputs.files(), Vec::from_iter(arguments.book.clone())].concat())?;
    let (loaded, terminal) = (arguments.book.as_deref().map(Book::load).transpose()?, Terminal::new());
    let book = loaded.as_ref().unwrap_or_else(|| Book::built_in());
    for entry in inputs.entries() {
        let game = terminal.admit(entry.clone())?.map(|entry| entry.game());
        let moves = game.as_ref().map_or(Ok(Vec::new()), |game| book.try_moves_at(&Mirrored::new(game.position())))?;
        terminal.print(&match (arguments.format, game.zip(entry.as_ref().ok())) {
            (Listing::Jsonl, _) => books::rows(entry.as_ref(), &moves, notation),
            (Listing::Table, None) => String::new(),
            (Listing::Table, Some((game, _))) if inputs.is_one_position() => {
                books::table(game.position(), &moves, notation)
            }
            (Listing::Table, Some((game, entry))) => {
                format!("{}:{}\n{}\n", entry.file(), entry.line(), books::table(game.position(), &moves, notation))
            }
        })?;
    }
    Ok(terminal.status())
}
