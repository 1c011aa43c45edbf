//! The command line: one file for each subcommand, which takes arguments, calls the library and prints.

mod analyze;
mod at;
mod batch;
mod bench;
mod book;
mod checkers;
mod completions;
mod convert;
mod engine;
mod filter_options;
mod judge;
mod language;
mod matches;
mod merge;
mod other_engine;
mod perft;
mod play;
mod puzzles;
mod record_options;
mod review;
mod rule_options;
mod search_options;
mod shard;
mod solve;
mod tablebase;
mod tablebase_options;
mod terminal;
mod train;
mod version;
mod workers;

use std::process::ExitCode;
use std::{panic, thread};

use clap::{CommandFactory, Parser, Subcommand};
use terminal::{complain, is_closed_pipe};

/// What Linux and macOS give the main thread. Windows gives it 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// A xiangqi (Chinese chess) engine. With no command it speaks UCI and UCCI on standard input and output.
#[derive(Parser)]
#[command(name = "hanxin", after_help = "Example:\n  hanxin perft 4")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the version, the network and the vector path in use
    #[arg(long, short = 'V')]
    version: bool,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Arguments),
    Bench(bench::Arguments),
    Book(book::Arguments),
    Checkers(checkers::Arguments),
    Completions(completions::Arguments),
    Convert(convert::Arguments),
    Judge(judge::Arguments),
    Match(Box<matches::Arguments>),
    Merge(merge::Arguments),
    Perft(perft::Arguments),
    Play(play::Arguments),
    Puzzles(puzzles::Arguments),
    Review(review::Arguments),
    Solve(solve::Arguments),
    Tablebase(tablebase::Arguments),
    Train(train::Arguments),
}

/// Runs the command line, and returns 0 if all went well, 1 for bad input or a failed run, and 2 for wrong usage.
pub fn main() -> ExitCode {
    if cfg!(windows)
        && let Ok(roomier) = thread::Builder::new().stack_size(STACK_BYTES).spawn(parse_and_run)
    {
        return roomier.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
    }
    parse_and_run()
}

fn parse_and_run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("error")).init();
    // Windows' shells leave wildcards to the program.
    let result = match Arguments::parse_from(wild::args_os()) {
        Arguments { version: true, .. } => version::run(),
        Arguments { command: None, .. } => engine::run(),
        Arguments { command: Some(command), .. } => run(command),
    };
    result.unwrap_or_else(|error| {
        if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        complain(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Analyze(arguments) => analyze::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Book(arguments) => book::run(arguments),
        Command::Checkers(arguments) => checkers::run(arguments),
        Command::Completions(arguments) => completions::run(arguments, Arguments::command()),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Match(arguments) => matches::run(*arguments),
        Command::Merge(arguments) => merge::run(arguments),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Puzzles(arguments) => puzzles::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Tablebase(arguments) => tablebase::run(arguments),
        Command::Train(arguments) => train::run(arguments),
    }
}
