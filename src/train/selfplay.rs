//! The engine playing itself.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::data::ScoredGame;
use super::starts::{self, Opening};
use crate::board::{Color, Position};
use crate::engine::Engine;
use crate::eval::Network;
use crate::rules::{Game, Outcome, Rules};
use crate::search::Limits;

const LONGEST_GAME: usize = 600;
/// A game ends once a side has been this far ahead for that many plies.
const CLEAR_WIN: (i16, usize) = (900, 6);
/// And once the score has been this near zero for that many.
const DEAD_DRAW: (i16, usize) = (14, 16);
/// The share of games that are played out, so that the network also learns how to finish.
const PLAYED_OUT: f64 = 0.12;

pub(crate) struct SelfPlaySettings {
    pub(crate) network: Arc<Network>,
    /// If there are none, lines come from the built-in book.
    pub(crate) openings: Vec<Opening>,
    pub(crate) rules: Rules,
    /// No new iteration starts after this many nodes.
    pub(crate) nodes: u64,
    /// The share of games that start with little or uneven material.
    pub(crate) endings: f64,
}

/// One thread's engine and dice.
pub(crate) struct Player<'a> {
    settings: &'a SelfPlaySettings,
    engine: Engine,
    limits: Limits,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Player<'a> {
    pub(crate) fn new(settings: &'a SelfPlaySettings, seed: u64) -> anyhow::Result<Player<'a>> {
        // A table that fits the cache is quicker, and a search this short needs no more.
        let mut engine = Engine::with_hash((settings.nodes / 2_000).clamp(1, 64) as usize)?;
        engine.set_network(Arc::clone(&settings.network));
        engine.set_rules(settings.rules);
        let limits = Limits { soft_nodes: Some(settings.nodes), ..Limits::nodes(settings.nodes.saturating_mul(20)) };
        Ok(Player { settings, engine, limits, rng: Xoshiro256PlusPlus::seed_from_u64(seed) })
    }

    /// Plays a game, or returns `None` if its start was too lopsided to learn from.
    pub(crate) fn play(&mut self) -> Option<ScoredGame> {
        let (openings, rng) = (&self.settings.openings, &mut self.rng);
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
