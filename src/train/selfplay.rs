//! The engine playing itself. A game depends on the settings and its own number, and on nothing that came before.

use std::sync::Arc;

use rand::{Rng, RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::data::ScoredGame;
use super::starts::{self, Opening};
use crate::board::{Color, Position};
use crate::engine::Engine;
use crate::eval::Network;
use crate::rules::{Game, Outcome, Rules};
use crate::runs::Shard;
use crate::search::Limits;

const LONGEST_GAME: usize = 600;
/// A game ends once a side has been this far ahead for that many plies.
const CLEAR_WIN: (i16, usize) = (900, 6);
/// And once the score has been this near zero for that many.
const DEAD_DRAW: (i16, usize) = (14, 16);
/// The share of games that are played out, so that the network also learns how to finish.
const PLAYED_OUT: f64 = 0.12;
/// So many unusable starts in a row mean that the openings are at fault.
const MOST_FAILURES: usize = 10_000;
/// Games differ in length, so a shard's share of *n* positions is off by about 8 √*n*. This is five times that.
const SPARE_ROOTS: u64 = 40;

pub(crate) struct SelfPlaySettings {
    pub(crate) network: Arc<Network>,
    /// If there are none, lines come from the built-in book.
    pub(crate) openings: Vec<Opening>,
    pub(crate) rules: Rules,
    /// No new iteration starts after this many nodes.
    pub(crate) nodes: u64,
    /// The share of games that start with little or uneven material.
    pub(crate) endings: f64,
    pub(crate) seed: u64,
}

/// One thread's engine.
pub(crate) struct Player {
    settings: Arc<SelfPlaySettings>,
    engine: Engine,
    limits: Limits,
}

impl Player {
    pub(crate) fn new(settings: Arc<SelfPlaySettings>) -> anyhow::Result<Player> {
        // A table that fits the cache is quicker, and a search this short needs no more.
        let mut engine = Engine::with_hash((settings.nodes / 2_000).clamp(1, 64) as usize)?;
        engine.set_network(Arc::clone(&settings.network));
        engine.set_rules(settings.rules);
        let limits = Limits { soft_nodes: Some(settings.nodes), ..Limits::nodes(settings.nodes.saturating_mul(20)) };
        Ok(Player { settings, engine, limits })
    }

    /// How many positions a shard plays, to be all but sure of every game of its own that a run of `positions` takes.
    pub(crate) fn quota(positions: u64, shard: Shard) -> u64 {
        let share = positions.div_ceil(shard.count());
        share.saturating_add(SPARE_ROOTS * share.isqrt() + LONGEST_GAME as u64).min(positions)
    }

    /// Plays the game of this number, or returns `None` if the openings give no start that is even enough.
    pub(crate) fn play(&mut self, number: u64) -> Option<ScoredGame> {
        // The seed is scrambled first, or neighbouring seeds would share their games under other numbers.
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(self.settings.seed).next_u64() ^ number);
        self.engine.new_game();
        (0..MOST_FAILURES).find_map(|_| self.try_a_start(&mut rng))
    }

    /// Returns `None` if the start was too lopsided to learn from.
    fn try_a_start(&mut self, rng: &mut impl Rng) -> Option<ScoredGame> {
        let openings = &self.settings.openings;
        let (start, largest_lead) = match rng.random::<f64>() / self.settings.endings {
            ..0.5 => (starts::ending(rng)?, 1_200),
            ..1.0 => (starts::thinned(openings, rng)?, 600),
            _ => (starts::opening(openings, rng), 400),
        };
        let is_played_out = rng.random_bool(PLAYED_OUT);
        self.play_from(start, largest_lead, is_played_out)
    }

    fn play_from(&mut self, start: Position, largest_lead: i16, is_played_out: bool) -> Option<ScoredGame> {
        let (mut game, mut plies) = (Game::new(start.clone()), Vec::new());
        let (mut leader, mut leading, mut level) = (Color::Red, 0, 0);
        let outcome = loop {
            if let Some(verdict) = game.verdict(self.settings.rules) {
                break verdict.outcome;
            }
            let line = self.engine.search(&game, &self.limits).swap_remove(0);
            let (mv, score, side) = (line.best_move()?, line.score.number() as i16, game.position().side_to_move());
            if plies.is_empty() && score.abs() > largest_lead {
                return None;
            }
            plies.push((mv, score));
            game.play(mv).ok()?;

            let ahead = if score > 0 { side } else { !side };
            leading = if score.abs() >= CLEAR_WIN.0 && ahead == leader { leading + 1 } else { 0 };
            level = if score.abs() <= DEAD_DRAW.0 { level + 1 } else { 0 };
            leader = ahead;
            if leading >= CLEAR_WIN.1 && !is_played_out && plies[0].1.abs() < 600 {
                break Outcome::Win(leader);
            }
            if (level >= DEAD_DRAW.1 && game.position().quiet_plies() >= 10) || plies.len() >= LONGEST_GAME {
                break Outcome::Draw;
            }
        };
        (!plies.is_empty()).then_some(ScoredGame { start, plies, outcome })
    }
}
