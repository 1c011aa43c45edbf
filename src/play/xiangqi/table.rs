//! The state of one game, and what the server may ask of it.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::clocks::Clocks;
use super::setup::{Player, Terms};
use super::sheet::Sheet;
use super::{Xiangqi, files};
use crate::board::Color;
use crate::play::refusal::{Refusal, parse};
use crate::play::seat::Seats;
use crate::play::table::{Actor, Answer, Effect, Table, Task};
use crate::records::{NodeId, Notation, Record};
use crate::rules::Outcome;

pub(super) struct XiangqiTable {
    pub(super) house: Xiangqi,
    pub(super) terms: Terms,
    pub(super) sheet: Sheet,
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

impl XiangqiTable {
    fn with(house: Xiangqi, terms: Terms, record: Record) -> XiangqiTable {
        XiangqiTable {
            house,
            sheet: Sheet::new(record),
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

    pub(super) fn new(house: Xiangqi, terms: Terms) -> Result<XiangqiTable, Refusal> {
        terms.check()?;
        let record = terms.new_record()?;
        let mut table = XiangqiTable::with(house, terms, record);
        table.consult_rules();
        Ok(table)
    }

    pub(super) fn study(house: Xiangqi, record: Record) -> XiangqiTable {
        XiangqiTable::with(
            house,
            Terms { fen: Some(record.start().to_string()), study: true, ..Terms::default() },
            record,
        )
    }

    pub(super) fn restore(house: Xiangqi, saved: Saved) -> Result<XiangqiTable, Refusal> {
        let Saved { terms, pgn, choices, ply, phase, clocks, free_moves, is_paused } = saved;
        terms.check()?;
        let mut table = XiangqiTable::with(house, terms, files::read(pgn.as_bytes(), 0)?.into_record());
        for (before, choice) in choices.into_iter().enumerate().filter(|&(_, choice)| choice > 0) {
            table.sheet.choose(before + 1, choice)?;
        }
        table.sheet.ply = ply.min(table.sheet.plies());
        Ok(XiangqiTable { phase, clocks, free_moves, is_paused, ..table })
    }

    pub(super) fn side_at(&self, ply: usize) -> Color {
        let first = self.sheet.record.start().side_to_move();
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
        self.phase == Phase::Playing && !self.is_paused && self.player(self.side_at(self.sheet.ply)).is_engine()
    }

    /// Marks a change after which the engine must think anew.
    pub(super) fn restamp(&mut self) {
        (self.stamp, self.changed) = (self.stamp + 1, Instant::now());
        self.set_clocks(true);
    }

    /// The clocks start once both sides have moved. Returns whether another now runs.
    fn set_clocks(&mut self, is_attended: bool) -> bool {
        let runs = is_attended && self.phase == Phase::Playing && !self.is_paused && self.sheet.ply >= 2;
        let side = runs.then(|| self.side_at(self.sheet.ply));
        self.clocks.as_mut().filter(|clocks| clocks.running() != side).map(|clocks| clocks.run(side)).is_some()
    }

    pub(super) fn consult_rules(&mut self) {
        if self.phase == Phase::Playing
            && let Some(verdict) = self.sheet.game(self.sheet.ply).verdict(self.house.rules)
        {
            self.end(Ending::Verdict, verdict.outcome);
        }
    }

    pub(super) fn end(&mut self, ending: Ending, outcome: Outcome) {
        // Moves that were taken back are no part of the game.
        let ply = self.sheet.ply;
        if ply < self.sheet.plies() {
            self.sheet.fork(ply);
        }
        while ply == 0 && self.sheet.remove(1).is_ok() {}
        self.sheet.promote(ply);
        self.sheet.show_main_line();
        self.sheet.record.set_result(Some(outcome));
        self.phase = Phase::Over(ending);
    }
}

impl Table for XiangqiTable {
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
            Some(clocks) if clocks.left(self.side_at(self.sheet.ply)) < Duration::from_secs(30) => Duration::ZERO,
            _ if self.is_between_engines() => PAUSE_BETWEEN_ENGINES,
            _ => PAUSE_BEFORE_REPLY,
        };
        (self.is_engines_turn() && self.changed.elapsed() >= pause).then(|| self.think())
    }

    fn ask(&self, question: &Value) -> Result<Task<Answer>, Refusal> {
        self.answer(parse(question)?)
    }

    fn save(&self) -> Value {
        json!({
            "terms": self.terms,
            "pgn": self.sheet.record.to_pgn(Notation::Iccs),
            "choices": self.sheet.choices(),
            "ply": self.sheet.ply,
            "phase": self.phase,
            "clocks": self.clocks,
            "free_moves": self.free_moves,
            "is_paused": self.is_paused,
        })
    }

    fn is_blank(&self) -> bool {
        self.sheet.plies() == 0 && self.terms.fen.is_none() && self.sheet.record.comment(NodeId::ROOT).is_empty()
    }
}
