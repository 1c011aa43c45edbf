//! The engine's moves.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use super::Xiangqi;
use super::setup::{LONGEST_THOUGHT, Player};
use super::table::XiangqiTable;
use crate::engine::Engine;
use crate::play::lock;
use crate::play::refusal::Refusal;
use crate::play::table::Task;
use crate::search::{Clock, Limits, Skill};

/// How long full strength thinks when there is no clock.
const USUAL_THOUGHT: Duration = Duration::from_millis(1500);
/// What a move may cost beside its search, on a busy machine.
const OVERHEAD: Duration = Duration::from_millis(100);
/// The levels below this find their own way through the opening.
const FIRST_LEVEL_WITH_BOOK: usize = 4;
const MOST_SPARE: usize = 2;

/// Engines between tasks. The last used is used first, so that its table serves the next search of the same game.
#[derive(Clone, Default)]
pub(super) struct Engines(Arc<Mutex<Vec<Engine>>>);

impl Xiangqi {
    pub(super) fn with_engine<T>(
        &self,
        skill: Option<Skill>,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, Refusal> {
        // A weak level must not profit by what stronger searches left in a table.
        let spare = if skill.is_none() { lock(&self.engines.0).pop() } else { None };
        let hash = if skill.is_none() { Engine::DEFAULT_HASH } else { 2 };
        let mut engine = spare.map_or_else(|| Engine::with_hash(hash), Ok).map_err(Refusal::failure)?;
        (engine.skill, engine.settings.overhead) = (skill, OVERHEAD);
        engine.set_rules(self.rules);
        engine.set_multipv(1);
        let result = work(&mut engine);
        let mut spares = lock(&self.engines.0);
        if skill.is_none() && spares.len() < MOST_SPARE {
            spares.push(engine);
        }
        Ok(result)
    }
}

impl XiangqiTable {
    pub(super) fn think(&self) -> Task<Value> {
        let (house, ply) = (self.house.clone(), self.sheet.ply);
        let (game, side) = (self.sheet.game(ply), self.side_at(ply));
        let clock = self.clocks.as_ref().map(|clocks| Clock::new(clocks.left(side), clocks.increment()));
        let only = if self.has_free_move() { self.allowed_moves(&game) } else { Vec::new() };
        let mut limits = Limits { clock, only, ..Limits::move_time(LONGEST_THOUGHT) };
        let mut level = Skill::FULL;
        match self.player(side) {
            Player::Depth(depth) => limits.depth = Some(depth),
            Player::Milliseconds(time) => limits.move_time = Some(Duration::from_millis(time)),
            Player::Level(chosen) => {
                level = chosen;
                limits.move_time = Some(if clock.is_some() { LONGEST_THOUGHT } else { USUAL_THOUGHT });
            }
            Player::Host | Player::Guest => {}
        }
        Box::new(move |control| {
            let lines = house.with_engine(Skill::of_level(level), |engine| {
                let limits = if level >= FIRST_LEVEL_WITH_BOOK { engine.consult_book(&game, limits) } else { limits };
                engine.search_with(&game, &limits, control, |_| {})
            })?;
            let best = lines.first().and_then(|line| Some((line.best_move()?, line.score.number())));
            let (mv, score) = best.ok_or_else(|| Refusal::failure("the engine found no move"))?;
            Ok(json!({ "type": "move", "ply": ply, "move": mv.to_string(), "score": score }))
        })
    }
}
