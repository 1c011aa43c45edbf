//! The engine's moves.

use std::time::Duration;

use serde_json::{Value, json};

use super::setup::{LONGEST_THOUGHT, Player};
use super::state::XiangqiState;
use crate::play::game::Task;
use crate::play::refusal::Refusal;
use crate::runs::Thought;
use crate::search::{Clock, Limits, Skill};

/// How long full strength thinks when there is no clock.
const USUAL_THOUGHT: Duration = Duration::from_millis(1500);
const THOUGHT_IN_PRACTICE: Duration = Duration::from_millis(500);
/// Below these the engine finds its own way through the opening.
const FIRST_LEVEL_WITH_BOOK: usize = 4;
const FIRST_ELO_WITH_BOOK: u32 = 1600;

impl XiangqiState {
    pub(super) fn think(&self) -> Task<Value> {
        let (engines, ply, seed) = (self.engines.clone(), self.scoresheet.ply, self.terms.seed);
        let action =
            move |mv: String, score: Option<i32>| json!({ "type": "move", "ply": ply, "move": mv, "score": score });
        if let Some(reply) = self.reply_of_solution() {
            return Box::new(move |_| Ok(action(reply, None)));
        }
        let (game, side) = (self.scoresheet.game(ply), self.side_at(ply));
        let clock = self.clocks.as_ref().map(|clocks| Clock::new(clocks.left(side), clocks.increment()));
        let only = if self.has_free_move() { self.allowed_moves(&game) } else { Vec::new() };
        let usual = if self.terms.exercise.is_some() { THOUGHT_IN_PRACTICE } else { USUAL_THOUGHT };
        let mut limits =
            Limits { clock, only, ..Limits::move_time(if clock.is_some() { LONGEST_THOUGHT } else { usual }) };
        let (player, mut skill, mut has_book) = (self.player(side), None, true);
        match player {
            Player::Depth(depth) => (limits.depth, limits.move_time) = (Some(depth), Some(LONGEST_THOUGHT)),
            Player::Milliseconds(time) => limits.move_time = Some(Duration::from_millis(time)),
            Player::Level(level) => (skill, has_book) = (Skill::of_level(level), level >= FIRST_LEVEL_WITH_BOOK),
            Player::Elo(elo) => (skill, has_book) = (Skill::of_elo(elo), elo >= FIRST_ELO_WITH_BOOK),
            Player::Host | Player::Guest | Player::Other => {}
        }
        Box::new(move |control| {
            let lines = if player == Player::Other {
                let time = clock.map_or(usual, share_of).min(LONGEST_THOUGHT);
                engines.ask_other(&game, &limits, Thought { time, lines: None, control })?
            } else {
                engines.with_engine(skill, |engine| {
                    engine.set_seed(seed.map(u64::from));
                    // The book would not repeat itself.
                    let limits = if has_book && seed.is_none() { engine.consult_book(&game, limits) } else { limits };
                    engine.search_with(&game, &limits, control, |_| {})
                })?
            };
            let best = lines.first().and_then(|line| Some((line.best_move()?, line.score.number())));
            let (mv, score) = best.ok_or_else(|| Refusal::failure("the engine found no move"))?;
            Ok(action(mv.to_string(), Some(score)))
        })
    }
}

/// What another engine gets of its clock for one move.
fn share_of(clock: Clock) -> Duration {
    (clock.time / 30 + clock.increment * 3 / 4).min(clock.time / 3)
}
