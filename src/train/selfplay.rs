//! Filling a file with self-play games, whole or by shards.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::adjudication::LONGEST_GAME;
use super::data::DataWriter;
use super::mix::Mix;
use super::player::{Player, SelfPlaySettings};
use crate::runs::{Digest, Observer, Settings, Shard, ShardRun, map_in_order};

/// Games differ in length, so a shard's share of *n* positions is off by about 8 √*n*. This is five times that.
const SPARE_ROOTS: u64 = 40;

/// What merging must know of a finished shard. It is part of the note's format.
#[derive(Serialize, Deserialize)]
pub(crate) struct Work {
    pub(crate) positions: u64,
}

/// `train selfplay`: fills a file with its share of a run's positions. Returns the games and the positions that were
/// added, and the positions that it now holds.
pub(crate) fn run(
    file: &Path,
    (settings, openings): (&Arc<SelfPlaySettings>, &Digest),
    (positions, shard): (u64, Option<Shard>),
    threads: usize,
    observer: &dyn Observer,
) -> anyhow::Result<[u64; 3]> {
    let (mut writer, identity) = (DataWriter::open(file)?, || identity(settings, openings));
    if writer.games > 0 {
        ShardRun::check_same(shard, file, identity)?;
    }
    let (note, shard) = (ShardRun::begin(shard, Some(file), identity, observer)?, shard.unwrap_or(Shard::WHOLE));
    let (quota, earlier_games, earlier_positions) = (quota(positions, shard), writer.games, writer.positions);
    observer.begin(Some(quota), "positions");
    observer.resume_at(earlier_positions);
    fill(&mut writer, settings, (quota, shard), threads, |added| observer.advance(added))?;
    note.finish(format!("--positions {positions}"), "self_play", Work { positions })?;
    Ok([writer.games - earlier_games, writer.positions - earlier_positions, writer.positions])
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
    let tables = settings.tablebase.as_ref().map(|tables| ("--tablebase", tables.fingerprint()));
    // With the recipe's own nodes, those tell it from plain games, as they do in stored notes.
    let is_varied_recipe = settings.mix.takes_back && settings.mix.nodes != Mix::recipe().nodes;
    let recipe = is_varied_recipe.then(|| ("--recipe", true.to_string()));
    identity.into_iter().chain(tables).chain(recipe).map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Adds a shard's games to a file until that holds `quota` positions. `advance` is told of each game's.
pub(super) fn fill(
    writer: &mut DataWriter,
    settings: &Arc<SelfPlaySettings>,
    (quota, shard): (u64, Shard),
    threads: usize,
    mut advance: impl FnMut(u64),
) -> anyhow::Result<()> {
    let players = (0..threads).map(|_| Player::new(Arc::clone(settings))).collect::<Result<_, _>>()?;
    // The numbers go on from those that the file has, so no game is played twice, and a kill changes nothing.
    let numbers = (writer.games..).map(move |earlier| shard.item(earlier));
    let mut games = map_in_order(players, numbers, Player::play)?;
    while writer.positions < quota {
        let game = games.next().transpose()?.flatten();
        let game = game.context("the openings give no position that is even enough to play")?;
        writer.add(&game)?;
        advance(game.plies.len() as u64);
    }
    Ok(())
}

/// How many positions a shard plays, to be all but sure of every game of its own that a run of `positions` takes.
fn quota(positions: u64, shard: Shard) -> u64 {
    let share = positions.div_ceil(shard.count());
    share.saturating_add(SPARE_ROOTS * share.isqrt() + LONGEST_GAME as u64).min(positions)
}
