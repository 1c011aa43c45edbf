//! Quick games between two engines in this process, for measuring a network and for tuning.

use std::sync::Arc;

use rand::Rng;

use super::starts::{self, Opening};
use crate::board::{Color, Position};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::rules::{Game, Outcome, Rules};
use crate::search::{Info, Limits};

/// A game ends once both engines have seen a lead this large for that many plies.
const CLEAR_WIN: (i32, u32) = (450, 4);
/// And once they have seen none larger than this for that many, with no capture.
const DEAD_DRAW: (i32, u32) = (40, 16);
const LARGEST_FIRST_LEAD: i32 = 250;

pub(super) struct Duel {
    engines: [Engine; 2],
    limits: Limits,
    /// All that both engines have searched.
    pub(super) nodes: u64,
}

/// An engine for searches of about this many nodes.
pub(super) fn small_engine(network: &Arc<Network>, nodes: u64) -> anyhow::Result<Engine> {
    // A table that fits the cache is quicker, and a search this short needs no more.
    let mut engine = Engine::with_hash((nodes / 2_000).clamp(1, 64) as usize)?;
    engine.set_network(Arc::clone(network));
    Ok(engine)
}

impl Duel {
    pub(super) fn new([first, second]: [&Arc<Network>; 2], nodes: u64) -> anyhow::Result<Duel> {
        let engines = [small_engine(first, nodes)?, small_engine(second, nodes)?];
        Ok(Duel { engines, limits: Limits::nodes(nodes), nodes: 0 })
    }

    fn search(&mut self, engine: usize, game: &Game) -> Info {
        let line = self.engines[engine].search(game, &self.limits).swap_remove(0);
        self.nodes += line.nodes;
        line
    }

    /// Plays an opening with both colours, and returns the first engine's wins less its losses. `before_move` is told
    /// which engine is to move.
    pub(super) fn play_pair(&mut self, openings: &[Opening], rng: &mut impl Rng, before_move: impl Fn(usize)) -> i32 {
        let start = self.even_start(openings, rng);
        Color::BOTH.map(|color| self.play(&start, color, &before_move)).iter().sum()
    }

    fn even_start(&mut self, openings: &[Opening], rng: &mut impl Rng) -> Position {
        self.engines[1].new_game();
        let mut start = starts::opening(openings, rng);
        // Openings that are all lopsided are still better than none.
        for _ in 0..100 {
            if self.search(1, &Game::new(start.clone())).score.number().abs() <= LARGEST_FIRST_LEAD {
                break;
            }
            start = starts::opening(openings, rng);
        }
        start
    }

    /// 1 if the first engine wins with `color`, -1 if it loses, and 0 for a draw.
    fn play(&mut self, start: &Position, color: Color, before_move: &impl Fn(usize)) -> i32 {
        self.engines.iter_mut().for_each(Engine::new_game);
        let (mut game, mut last_lead, mut leading, mut level) = (Game::new(start.clone()), 0_i32, 0, 0);
        loop {
            match game.verdict(Rules::default()).map(|verdict| verdict.outcome) {
                Some(Outcome::Win(winner)) => return if winner == color { 1 } else { -1 },
                Some(Outcome::Draw) => return 0,
                None => {}
            }
            let mover = usize::from(game.position().side_to_move() != color);
            before_move(mover);
            let line = self.search(mover, &game);
            let lead = line.score.number() * [1, -1][mover];
            leading = if lead.abs() >= CLEAR_WIN.0 && lead.signum() == last_lead.signum() { leading + 1 } else { 0 };
            level = if lead.abs() <= DEAD_DRAW.0 { level + 1 } else { 0 };
            last_lead = lead;
            if leading >= CLEAR_WIN.1 {
                return lead.signum();
            }
            let is_dead = level.min(game.position().halfmove_clock()) >= DEAD_DRAW.1;
            if is_dead || line.best_move().is_none_or(|mv| game.play(mv).is_err()) {
                return 0;
            }
        }
    }
}
