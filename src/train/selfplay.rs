//! The engine playing itself. A game depends on the settings and its own number, and on nothing that came before.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use rand::{Rng, RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::data::{DataWriter, ScoredGame};
use super::duel::small_engine;
use super::mix::Mix;
use super::samples::is_middlegame;
use super::starts::{self, Opening};
use crate::board::{Color, Position};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::rules::{Game, Outcome, Rules};
use crate::runs::{Digest, Observer, Settings, Shard, ShardRun, map_in_order};
use crate::search::Limits;
use crate::tablebase::Tablebase;

const LONGEST_GAME: usize = 600;
/// A game ends once a side has been this far ahead for that many plies.
const CLEAR_WIN: (i16, usize) = (900, 6);
/// And once the score has been this near zero for that many.
const DEAD_DRAW: (i16, usize) = (14, 16);
/// The share of games that are played out, so that the network also learns how to finish.
const PLAYED_OUT: f64 = 0.12;
/// A game that is left unfinished goes on this many plies past its middlegame, whose targets look ahead to them.
const LAST_PLIES: usize = 6;
/// So many unusable starts in a row mean that the openings are at fault.
const MOST_FAILURES: usize = 10_000;
/// Games differ in length, so a shard's share of *n* positions is off by about 8 √*n*. This is five times that.
const SPARE_ROOTS: u64 = 40;

pub(crate) struct SelfPlaySettings {
    pub(crate) network: Arc<Network>,
    /// If there are none, lines come from the built-in book.
    pub(crate) openings: Arc<[Opening]>,
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
    pub(crate) mix: Mix,
    pub(crate) seed: u64,
}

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
    identity.into_iter().chain(tables).map(|(name, value)| (name.to_owned(), value)).collect()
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

/// How one game is played.
#[derive(Clone, Copy)]
struct Plan {
    nodes: u64,
    is_shallow: bool,
    /// A start at which one side leads by more is dropped.
    largest_lead: i16,
    is_played_out: bool,
    is_left_unfinished: bool,
}

/// One thread's engine.
struct Player {
    settings: Arc<SelfPlaySettings>,
    engine: Engine,
}

impl Player {
    fn new(settings: Arc<SelfPlaySettings>) -> anyhow::Result<Player> {
        let mut engine = small_engine(&settings.network, settings.mix.nodes.most())?;
        engine.set_rules(settings.rules);
        engine.set_tablebase(settings.tablebase.clone());
        Ok(Player { settings, engine })
    }

    /// Plays the game of this number, or returns `None` if the openings give no start that is even enough.
    fn play(&mut self, number: u64) -> Option<ScoredGame> {
        // The seed is scrambled first, or neighbouring seeds would share their games under other numbers.
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(self.settings.seed).next_u64() ^ number);
        self.engine.new_game();
        (0..MOST_FAILURES).find_map(|_| self.try_a_start(&mut rng))
    }

    /// Returns `None` if the start is too lopsided to learn from, or is past where the game would be left.
    fn try_a_start(&mut self, rng: &mut impl Rng) -> Option<ScoredGame> {
        let SelfPlaySettings { openings, mix, .. } = &*self.settings;
        let (start, largest_lead, is_opening) = match rng.random::<f64>() / mix.endings {
            ..0.5 => (starts::ending(rng)?, 1_200, false),
            ..1.0 => (starts::thinned(openings, rng)?, 600, false),
            _ => (starts::opening(openings, rng), 400, true),
        };
        let is_played_out = rng.random_bool(PLAYED_OUT);
        let (nodes, is_shallow) = mix.nodes.choose(rng);
        let is_left_unfinished = is_opening && mix.unfinished > 0.0 && rng.random_bool(mix.unfinished);
        if is_left_unfinished && !is_middlegame(&start) {
            return None;
        }
        self.play_from(start, Plan { nodes, is_shallow, largest_lead, is_played_out, is_left_unfinished })
    }

    fn play_from(&mut self, start: Position, plan: Plan) -> Option<ScoredGame> {
        let Plan { nodes, is_shallow, largest_lead, is_played_out, is_left_unfinished } = plan;
        let limits = Limits { soft_nodes: Some(nodes), ..Limits::nodes(nodes.saturating_mul(20)) };
        let (mut game, mut plies) = (Game::new(start.clone()), Vec::new());
        let (mut leader, mut leading, mut level, mut past_middlegame) = (Color::Red, 0, 0, 0);
        let outcome = loop {
            if let Some(verdict) = game.verdict(self.settings.rules) {
                break Some(verdict.outcome);
            }
            let line = self.engine.search(&game, &limits).swap_remove(0);
            let (mv, score, side) = (line.best_move()?, line.score.number() as i16, game.position().side_to_move());
            let settled =
                self.settings.tablebase.as_ref().and_then(|tables| tables.settled(&game, self.settings.rules));
            // An exact label is worth having however lopsided it is, or the network would meet only the tables' draws.
            if plies.is_empty() && score.abs() > largest_lead && settled.is_none() {
                return None;
            }
            plies.push((mv, score));
            if let Some(value) = settled {
                break Some(value.outcome(side));
            }
            game.play(mv).ok()?;

            let ahead = if score > 0 { side } else { !side };
            leading = if score.abs() >= CLEAR_WIN.0 && ahead == leader { leading + 1 } else { 0 };
            level = if score.abs() <= DEAD_DRAW.0 { level + 1 } else { 0 };
            leader = ahead;
            if leading >= CLEAR_WIN.1 && !is_played_out && plies[0].1.abs() < 600 {
                break Some(Outcome::Win(leader));
            }
            if (level >= DEAD_DRAW.1 && game.position().halfmove_clock() >= 10) || plies.len() >= LONGEST_GAME {
                break Some(Outcome::Draw);
            }
            past_middlegame += usize::from(!is_middlegame(game.position()));
            if is_left_unfinished && past_middlegame > LAST_PLIES {
                break None;
            }
        };
        (!plies.is_empty()).then_some(ScoredGame { start, plies, outcome, is_shallow })
    }
}
