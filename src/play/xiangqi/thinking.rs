//! The engine's moves.

use std::time::Duration;

use serde_json::{Value, json};

use super::setup::{LONGEST_THOUGHT, Player};
use super::state::XiangqiState;
use crate::play::game::Task;
use crate::play::refusal::Refusal;
use crate::search::{Clock, Limits, Skill};

/// How long full strength thinks when there is no clock.
const USUAL_THOUGHT: Duration = Duration::from_millis(1500);
/// The levels below this find their own way through the opening.
const FIRST_LEVEL_WITH_BOOK: usize = 4;

impl XiangqiState {
    pub(super) fn think(&self) -> Task<Value> {
        let (engines, ply) = (self.engines.clone(), self.scoresheet.ply);
        let (game, side) = (self.scoresheet.game(ply), self.side_at(ply));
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
            let lines = engines.with_engine(Skill::of_level(level), |engine| {
                let limits = if level >= FIRST_LEVEL_WITH_BOOK { engine.consult_book(&game, limits) } else { limits };
                engine.search_with(&game, &limits, control, |_| {})
            })?;
            let best = lines.first().and_then(|line| Some((line.best_move()?, line.score.number())));
            let (mv, score) = best.ok_or_else(|| Refusal::failure("the engine found no move"))?;
            Ok(json!({ "type": "move", "ply": ply, "move": mv.to_string(), "score": score }))
        })
    }
}
