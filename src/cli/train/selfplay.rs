//! `hanxin train selfplay`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;

use super::options::{NetworkChoice, openings, share};
use crate::cli::record_options::InputOptions;
use crate::cli::rule_options::RuleOptions;
use crate::cli::shard::ShardOption;
use crate::cli::tablebase_options::{TablebaseOptions, report_trouble};
use crate::cli::terminal::Terminal;
use crate::cli::workers::Jobs;
use crate::platform::random;
use crate::runs::{Output, Own};
use crate::train::{Mix, NodeMix, Opening, SelfPlaySettings, selfplay};

const PLAIN_NODES: u64 = 400;

/// Play games against itself, and add them to a file. It is safe to kill, and to run again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin train selfplay games.bin --positions 1000000")]
#[command(mut_arg("shard", |shard| shard.requires("seed")))]
pub(super) struct Arguments {
    /// The file of games, which is made or added to
    file: PathBuf,
    /// Stop when the file holds this many positions; with --shard, when all the shards together do
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    positions: u64,
    /// About how many nodes each move gets: one number, or several with their weights among the games
    /// [default: 400, or with --recipe as for `train run`]
    #[arg(long, value_name = "N[:WEIGHT],...")]
    nodes: Option<NodeMix>,
    /// Games or position lines to start from, at any of their first 60 plies [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The share of starts that have little or uneven material
    #[arg(long, value_name = "SHARE", default_value_t = 0.4, value_parser = share)]
    endings: f32,
    /// Play the mix of games that `train run` does, for its inbox
    #[arg(long, conflicts_with = "endings")]
    recipe: bool,
    /// The same seed gives the same games, on any number of jobs or shards [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    network: NetworkChoice,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    shard: ShardOption,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    tables: TablebaseOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let inputs = arguments.network.inputs_with(&arguments.input.inputs(arguments.openings.as_slice()).files());
    let output = Output::check(Some(&arguments.file), &inputs, Own::Journal, false)?;
    let file = output.file().with_context(|| format!("{}: it is not an ordinary file", output.name()))?;
    output.check_sidecars(arguments.shard.sidecar())?;
    let terminal = Terminal::reporting();
    let (openings, digest) = openings(arguments.input.optional(&arguments.openings).as_ref(), &terminal)?;
    let (mix, openings) = if arguments.recipe {
        (Mix::recipe(), Opening::or_whole_book(openings))
    } else {
        (Mix::plain(PLAIN_NODES, f64::from(arguments.endings)), openings)
    };
    let nodes = arguments.nodes.unwrap_or_else(|| mix.nodes.clone());
    let settings = Arc::new(SelfPlaySettings {
        network: arguments.network.load()?,
        openings: openings.into(),
        rules: arguments.rules.rules(),
        tablebase: arguments.tables.open(&terminal)?,
        mix: mix.with_nodes(nodes),
        seed: arguments.seed.unwrap_or_else(random::seed),
    });
    let work = (arguments.positions, arguments.shard.shard);
    let [games, added, total] = selfplay::run(file, (&settings, &digest), work, arguments.jobs.count(), &terminal)?;
    report_trouble(settings.tablebase.as_ref(), &terminal);
    terminal.print(&format!("added {added} positions in {games} games; {} holds {total}\n", file.display()))?;
    Ok(terminal.status())
}
