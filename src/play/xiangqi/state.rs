//! The state of one game, and what the server may ask of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::clocks::Clocks;
use super::engines::Engines;
use super::files;
use super::scoresheet::Scoresheet;
use super::setup::{Player, Terms};
use crate::board::Color;
use crate::platform::clock::Instant;
use crate::play::game::{Actor, Effect, GameState, QueryResult, Task};
use crate::play::refusal::{Refusal, parse};
use crate::play::seat::Seats;
use crate::records::{NodeId, Notation, Record};
use crate::rules::Outcome;

pub(super) struct XiangqiState {
    pub(super) engines: Engines,
    pub(super) terms: Terms,
    pub(super) scoresheet: Scoresheet,
    pub(super) phase: Phase,
    pub(super) clocks: Option<Clocks>,
    /// What is left of a handicap of moves.
    pub(super) free_moves: u8,
    /// Only a game between engines can be.
    pub(super) is_paused: bool,
    /// What the engine thought of its last move, by which it answers an offer of a draw.
    pub(super) engine_score: Option<i32>,
    pub(super) stamp: u64,
    pub(super) changed: Instant,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Phase {
    Playing,
    /// The main line is settled, and further moves are variations.
    Over(Ending),
    Study,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Ending {
    Verdict,
    Resignation,
    Time,
    Agreement,
}

#[derive(Deserialize)]
pub(super) struct Saved {
    terms: Terms,
    pgn: String,
    choices: Vec<usize>,
    ply: usize,
    phase: Phase,
    clocks: Option<Clocks>,
    free_moves: u8,
    is_paused: bool,
}

/// A reply that comes at once is hard to follow, and more so a whole game of them.
const PAUSE_BEFORE_REPLY: Duration = Duration::from_millis(300);
const PAUSE_BETWEEN_ENGINES: Duration = Duration::from_millis(600);

impl XiangqiState {
    fn with(mut engines: Engines, mut terms: Terms, record: Record) -> XiangqiState {
        engines.rules.set = terms.rule_set().ok().flatten().unwrap_or(engines.rules.set);
        // The game keeps its rules if the server is started again with others.
        terms.rules = Some(engines.rules.set.to_string());
        XiangqiState {
            engines,
            scoresheet: Scoresheet::new(record),
            phase: if terms.study { Phase::Study } else { Phase::Playing },
            clocks: terms.clock.map(Clocks::new),
            free_moves: terms.free_moves(),
            terms,
            is_paused: false,
            engine_score: None,
            stamp: 0,
            changed: Instant::now(),
        }
    }

    pub(super) fn new(engines: Engines, terms: Terms) -> Result<XiangqiState, Refusal> {
        terms.check()?;
        let record = terms.new_record()?;
        let mut table = XiangqiState::with(engines, terms, record);
        table.consult_rules();
        Ok(table)
    }

    pub(super) fn study(engines: Engines, record: Record) -> XiangqiState {
        XiangqiState::with(
            engines,
            Terms { fen: Some(record.start().to_string()), study: true, ..Terms::default() },
            record,
        )
    }

    pub(super) fn restore(engines: Engines, saved: Saved) -> Result<XiangqiState, Refusal> {
        let Saved { terms, pgn, choices, ply, phase, clocks, free_moves, is_paused } = saved;
        terms.check()?;
        let mut table = XiangqiState::with(engines, terms, files::read(pgn.as_bytes(), 0)?.into_record());
        for (before, choice) in choices.into_iter().enumerate().filter(|&(_, choice)| choice > 0) {
            table.scoresheet.choose(before + 1, choice)?;
        }
        table.scoresheet.ply = ply.min(table.scoresheet.plies());
        Ok(XiangqiState { phase, clocks, free_moves, is_paused, ..table })
    }

    pub(super) fn side_at(&self, ply: usize) -> Color {
        let first = self.scoresheet.record.start().side_to_move();
        if ply.is_multiple_of(2) { first } else { !first }
    }

    pub(super) fn player(&self, side: Color) -> Player {
        self.terms.players[side as usize]
    }

    /// Whether the holder of `seats` makes that side's moves.
    pub(super) fn plays(&self, seats: Seats, side: Color) -> bool {
        seats.has(side as usize) && !self.player(side).is_engine()
    }

    pub(super) fn is_between_engines(&self) -> bool {
        self.terms.players.iter().all(|player| player.is_engine())
    }

    /// Whether two people are playing over the network, so that neither may have help or change the moves alone.
    pub(super) fn is_contest(&self) -> bool {
        self.phase == Phase::Playing && self.terms.has_guest()
    }

    pub(super) fn is_engines_turn(&self) -> bool {
        self.phase == Phase::Playing && !self.is_paused && self.player(self.side_at(self.scoresheet.ply)).is_engine()
    }

    /// Marks a change after which the engine must think anew.
    pub(super) fn restamp(&mut self) {
        (self.stamp, self.changed) = (self.stamp + 1, Instant::now());
        self.set_clocks(true);
    }

    /// The clocks start once both sides have moved. Returns whether another now runs.
    fn set_clocks(&mut self, is_attended: bool) -> bool {
        let runs = is_attended && self.phase == Phase::Playing && !self.is_paused && self.scoresheet.ply >= 2;
        let side = runs.then(|| self.side_at(self.scoresheet.ply));
        self.clocks.as_mut().filter(|clocks| clocks.running() != side).map(|clocks| clocks.run(side)).is_some()
    }

    pub(super) fn consult_rules(&mut self) {
        if self.phase == Phase::Playing
            && let Some(verdict) = self.scoresheet.game(self.scoresheet.ply).verdict(self.engines.rules)
        {
            self.end(Ending::Verdict, verdict.outcome);
        }
    }

    pub(super) fn end(&mut self, ending: Ending, outcome: Outcome) {
        // Moves that were taken back are no part of the game.
        let ply = self.scoresheet.ply;
        if ply < self.scoresheet.plies() {
            self.scoresheet.fork(ply);
        }
        while ply == 0 && self.scoresheet.remove(1).is_ok() {}
        self.scoresheet.promote(ply);
        self.scoresheet.show_main_line();
        self.scoresheet.record.set_result(Some(outcome));
        self.phase = Phase::Over(ending);
    }
}

impl GameState for XiangqiState {
    fn guests(&self) -> Vec<bool> {
        self.terms.players.map(|player| player == Player::Guest).to_vec()
    }

    fn stamp(&self) -> u64 {
        self.stamp
    }

    fn view(&self, seats: Seats, at: Option<usize>) -> Value {
        self.describe(seats, at)
    }

    fn act(&mut self, actor: Actor, action: &Value) -> Result<Effect, Refusal> {
        self.perform(actor, parse(action)?)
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

    fn computer_turn(&self) -> Option<Task<Value>> {
        let pause = match &self.clocks {
            Some(clocks) if clocks.left(self.side_at(self.scoresheet.ply)) < Duration::from_secs(30) => Duration::ZERO,
            _ if self.is_between_engines() => PAUSE_BETWEEN_ENGINES,
            _ => PAUSE_BEFORE_REPLY,
        };
        (self.is_engines_turn() && self.changed.elapsed() >= pause).then(|| self.think())
    }

    fn ask(&self, query: &Value) -> Result<Task<QueryResult>, Refusal> {
        self.answer(parse(query)?)
    }

    fn save(&self) -> Value {
        json!({
            "terms": self.terms,
            "pgn": self.scoresheet.record.to_pgn(Notation::Iccs),
            "choices": self.scoresheet.choices(),
            "ply": self.scoresheet.ply,
            "phase": self.phase,
            "clocks": self.clocks,
            "free_moves": self.free_moves,
            "is_paused": self.is_paused,
        })
    }

    fn is_blank(&self) -> bool {
        self.scoresheet.plies() == 0
            && self.terms.fen.is_none()
            && self.scoresheet.record.comment(NodeId::ROOT).is_empty()
    }
}
