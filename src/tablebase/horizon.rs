//! Which of the tables' mates hold in a game, whose move limit and earlier positions the tables know nothing of.

use super::Tablebase;
use super::value::Value;
use crate::board::Position;
use crate::rules::{Game, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    move_limit: Option<u32>,
    /// The shortest mate from a position that has stood twice. A longer one may lead through it, and be drawn there.
    repeated: u32,
}

impl Horizon {
    pub(crate) fn new(tables: &Tablebase, game: &Game, rules: Rules) -> Horizon {
        let mut horizon = Horizon { move_limit: game.rules_from_here(rules).move_limit, repeated: u32::MAX };
        if tables.may_have(game.position()) {
            let (mut history, keys) = (game.history().recent(), game.history().keys_seen_twice());
            while !keys.is_empty() && history.pop().is_some() {
                let value = keys.contains(&history.position().key()).then(|| tables.known(history.position()));
                horizon.repeated = horizon.repeated.min(value.flatten().and_then(Value::plies).unwrap_or(u32::MAX));
            }
        }
        horizon
    }

    pub(crate) fn plies_left(self, position: &Position) -> u32 {
        self.move_limit.map_or(u32::MAX, |limit| limit.saturating_sub(position.halfmove_clock()))
    }

    /// Whether a value holds for a position that is `ply` plies on from the game's.
    pub(crate) fn holds(self, value: Value, position: &Position, ply: usize) -> bool {
        let has_captured = (position.halfmove_clock() as usize) < ply;
        let is_in_reach = |plies| plies <= self.plies_left(position) && (has_captured || plies <= self.repeated);
        value == Value::DRAW || value.plies().is_some_and(is_in_reach)
    }
}

impl Tablebase {
    /// The value of a game's position, if it is a draw or a mate that no rule can stop.
    pub(crate) fn settled(&self, game: &Game, rules: Rules) -> Option<Value> {
        let value = self.may_have(game.position()).then(|| self.known(game.position()))??;
        Horizon::new(self, game, rules).holds(value, game.position(), 0).then_some(value)
    }
}
