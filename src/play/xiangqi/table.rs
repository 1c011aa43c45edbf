//! What the server may ask of a game.

use std::time::Duration;

use serde_json::{Value, json};

use super::setup::{Exercise, Player};
use super::state::{Ending, Phase, XiangqiState};
use crate::play::game::{Actor, Effect, GameState, QueryResult, Task, Worth};
use crate::play::refusal::{Refusal, parse};
use crate::play::seat::Seats;
use crate::records::NodeId;
use crate::rules::Outcome;

/// A reply that comes at once is hard to follow, and more so a whole game of them.
const PAUSE_BEFORE_REPLY: Duration = Duration::from_millis(300);
const PAUSE_BETWEEN_ENGINES: Duration = Duration::from_millis(600);

impl GameState for XiangqiState {
    fn guests(&self) -> Vec<bool> {
        self.terms.players.map(|player| player == Player::Guest).to_vec()
    }

    fn stamp(&self) -> u64 {
        self.stamp
    }

    fn view(&self, seats: Seats, at: Option<usize>) -> Value {
        self.seen_by(seats).describe(seats, at)
    }

    fn act(&mut self, actor: Actor, action: &Value) -> Result<Effect, Refusal> {
        self.perform(actor, parse(action)?)
    }

    /// A draw is offered with one's move, and declined by the answering move.
    fn keeps(&self, proposal: &str, is_makers_doing: bool) -> bool {
        proposal == "draw" && is_makers_doing && self.phase == Phase::Playing
    }

    fn moves_at_stake(&self, proposal: &str, by: Seats) -> Vec<Value> {
        self.describe_stake(proposal, by)
    }

    fn tick(&mut self, is_attended: bool) -> bool {
        let flagged =
            self.clocks.as_ref().and_then(|clocks| clocks.running().filter(|&side| clocks.left(side).is_zero()));
        if let Some(loser) = flagged {
            self.end(Ending::Time, Outcome::Win(!loser));
            self.restamp();
        }
        self.set_clocks(is_attended) || flagged.is_some()
    }

    fn has_running_clock(&self) -> bool {
        self.clocks.as_ref().is_some_and(|clocks| clocks.running().is_some())
    }

    fn computer_turn(&self) -> Option<Task<Value>> {
        let pause = match &self.clocks {
            Some(clocks) if clocks.left(self.side_at(self.scoresheet.ply)) < Duration::from_secs(30) => Duration::ZERO,
            _ if self.is_between_engines() => PAUSE_BETWEEN_ENGINES,
            _ => PAUSE_BEFORE_REPLY,
        };
        self.judge_student()
            .or_else(|| (self.is_engines_turn() && self.changed.elapsed() >= pause).then(|| self.think()))
    }

    fn ask(&self, seats: Seats, query: &Value) -> Result<Task<QueryResult>, Refusal> {
        self.seen_by(seats).answer(parse(query)?)
    }

    fn save(&self) -> Value {
        json!(self.saved())
    }

    fn worth(&self) -> Worth {
        let (record, exercise) = (&self.scoresheet.record, &self.terms.exercise);
        let has_notes =
            std::iter::once(NodeId::ROOT).chain(record.main_line()).any(|node| !record.comment(node).is_empty());
        let has_own_start = self.terms.fen.is_some() && exercise.is_none();
        let has_moves = self.scoresheet.plies() > 0 && !matches!(exercise, Some(Exercise::Puzzle { .. }));
        match () {
            () if self.is_untouched => Worth::Copy,
            () if has_notes || has_own_start || has_moves || self.terms.has_guest() => Worth::Work,
            () => Worth::Nothing,
        }
    }

    fn summary(&self) -> Value {
        self.summarise()
    }
}
