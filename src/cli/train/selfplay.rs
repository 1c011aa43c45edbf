//! `hanxin train selfplay`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::{NetworkChoice, openings, seed_or_random, share};
use crate::cli::progress;
use crate::cli::record_options::InputOptions;
use crate::cli::rule_options::RuleOptions;
use crate::cli::shard::{ShardOption, Work};
use crate::cli::workers::Jobs;
use crate::runs::{Digest, Settings};
use crate::train::{DataWriter, Mix, NodeMix, Opening, SelfPlaySettings, selfplay};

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
    /// Nodes for each move, after which the iteration is finished
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Games or position lines to start from, at any of their first 60 plies [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The share of starts that have little or uneven material
    #[arg(long, value_name = "SHARE", default_value_t = 0.4, value_parser = share)]
    endings: f32,
    /// Play the mix of games that `train run` does, for its inbox
    #[arg(long, conflicts_with_all = ["nodes", "endings"])]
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
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (openings, digest, status) = openings(arguments.openings.as_deref(), &arguments.input)?;
    let (mix, openings) = if arguments.recipe {
        (Mix::recipe(), Opening::or_whole_book(openings))
    } else {
        (
            Mix { nodes: NodeMix::only(arguments.nodes), endings: f64::from(arguments.endings), unfinished: 0.0 },
            openings,
        )
    };
    let settings = Arc::new(SelfPlaySettings {
        network: arguments.network.load()?,
        openings: openings.into(),
        rules: arguments.rules.rules(),
        mix,
        seed: seed_or_random(arguments.seed)?,
    });
    let (file, shard, positions) = (&arguments.file, arguments.shard.or_whole(), arguments.positions);
    let identity = || identity(&settings, &digest);
    let mut writer = DataWriter::open(file)?;
    if writer.games > 0 {
        arguments.shard.check_same_run(file, identity)?;
    }
    let note = arguments.shard.begin(Some(file), identity)?;

    let (quota, earlier_games, earlier_positions) = (selfplay::quota(positions, shard), writer.games, writer.positions);
    let bar = progress::bar(Some(quota), "positions").with_position(writer.positions);
    bar.reset_eta();
    selfplay::fill(&mut writer, &settings, (quota, shard), arguments.jobs.count(), |held| bar.set_position(held))?;
    bar.finish_and_clear();
    note.finish(format!("--positions {positions}"), Work::SelfPlay { positions })?;
    let (added, games, total) = (writer.positions - earlier_positions, writer.games - earlier_games, writer.positions);
    writeln!(io::stdout(), "added {added} positions in {games} games; {} holds {total}", file.display())?;
    Ok(status)
}

/// All that a game depends on besides its number.
fn identity(settings: &SelfPlaySettings, openings: &Digest) -> Settings {
    let identity = [
        ("--seed", settings.seed.to_string()),
        ("--nodes", settings.mix.nodes.to_string()),
        ("--endings", (settings.mix.endings as f32).to_string()),
        ("--openings", openings.to_string()),
        ("--rules", settings.rules.set.name().to_owned()),
        ("--move-limit", settings.rules.move_limit.unwrap_or(0).to_string()),
        ("the network", settings.network.name()),
    ];
    identity.map(|(name, value)| (name.to_owned(), value)).into()
}
