//! `hanxin train run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::options::{NetworkChoice, openings, share, width};
use crate::cli::record_options::InputOptions;
use crate::cli::rule_options::RuleOptions;
use crate::cli::tablebase_options::{TablebaseOptions, report_trouble};
use crate::cli::terminal::Terminal;
use crate::cli::workers::Jobs;
use crate::platform::random;
use crate::runs::Observer;
use crate::runs::stats::Pentanomial;
use crate::train::run::{self, Event, Generation, Point, Progress, RefitPass, RunSettings};
use crate::train::{Mix, NodeMix, Opening};

/// Play and learn in turns until stopped. DIR/best.nnue is the best network so far. It is safe to kill, and to run again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin train run learning")]
pub(super) struct Arguments {
    /// The run's folder, which is made or resumed
    dir: PathBuf,
    /// Stop when the run has learnt from this many positions [default: never]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// Positions in each generation
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    generation: u64,
    /// Nodes for each move: one number, or several with their weights among the games
    #[arg(long, value_name = "N[:WEIGHT],...", default_value_t = Mix::recipe().nodes)]
    nodes: NodeMix,
    /// The learning rate
    #[arg(long, default_value_t = 0.0001, value_parser = share)]
    rate: f32,
    /// Neurons for each side: a multiple of 64 [default: as many as the network has, and in a new run at least 256]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Games or position lines to start from, at any of their first 60 plies [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The same seed gives a new run the same networks, on any number of jobs [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    tables: TablebaseOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let terminal = Terminal::reporting();
    let (openings, _) = openings(arguments.input.optional(&arguments.openings).as_ref(), &terminal)?;
    let settings = RunSettings {
        network: (arguments.network.load()?, arguments.network.is_given()),
        width: arguments.width,
        openings: Opening::or_whole_book(openings).into(),
        mix: Mix::recipe().with_nodes(arguments.nodes),
        rules: arguments.rules.rules(),
        tablebase: arguments.tables.open(&terminal)?,
        rate: arguments.rate,
        generation: arguments.generation,
        positions: arguments.positions.unwrap_or(u64::MAX),
        seed: arguments.seed.unwrap_or_else(random::seed),
        threads: arguments.jobs.count(),
    };
    terminal.begin(arguments.positions, "positions");
    let bar = terminal.bar();
    let print = |line: String| drop(terminal.print(&(line + "\n")));
    let report = |event: Event| match event {
        Event::Playing(positions) => bar.set_position(positions),
        Event::Fitting => bar.set_message("(fitting)"),
        Event::Refitting => bar.set_message("(refitting)"),
        Event::Refitted(RefitPass { number, of, generations }) => {
            print(format!("refit to the last {generations} generations: pass {number} of {of}"));
        }
        Event::Measuring => bar.set_message("(measuring)"),
        Event::Learnt(progress, generation) => {
            bar.set_position(progress.positions);
            bar.set_message("");
            print(generation_line(progress, &generation));
            report_trouble(settings.tablebase.as_ref(), &terminal);
        }
        Event::Measured(point) => {
            bar.set_message("");
            print(point_line(point));
        }
        Event::Refused(error) => terminal.remark(&format_args!("{error:#}; it is left in the inbox")),
    };
    let Progress { positions, generations, .. } = run::run(&arguments.dir, &settings, &report)?;
    print(format!("{} has learnt from {positions} positions in {generations} generations", arguments.dir.display()));
    Ok(terminal.status())
}

fn generation_line(progress: &Progress, generation: &Generation) -> String {
    let pace = |(count, time): (u64, Duration)| count as f64 / time.as_secs_f64().max(1e-6);
    let source = match generation.played {
        _ if generation.is_from_inbox => "from the inbox".to_owned(),
        (0, _) => "played earlier".to_owned(),
        played => format!("played at {:.0}/s", pace(played)),
    };
    let Generation { positions, middlegames, fitted, value_loss, policy_loss, .. } = *generation;
    format!(
        "generation {}: {positions} positions {source}, {:.0}% middlegames; fitted at {:.0}/s, error {value_loss:.6}, \
         policy {policy_loss:.3}",
        progress.generations,
        100.0 * middlegames,
        pace(fitted),
    )
}

fn point_line(point: &Point) -> String {
    let result = |pairs: Pentanomial| {
        let [elo, low, high] = run::elo(pairs);
        format!("{elo:+} [{low:+}, {high:+}]")
    };
    let upshot = match () {
        () if point.is_promoted() => ", and is now the best",
        () if point.has_gone_wrong() => "; going back to the best, at half the rate",
        () => "",
    };
    let (start, best) = (result(point.against_start), result(point.against_best));
    format!(
        "{:.2} hours, {} positions: Elo {start} on the start, {best} on the best{upshot}",
        point.hours(),
        point.positions
    )
}
