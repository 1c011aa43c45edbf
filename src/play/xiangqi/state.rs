//! The state of one game.

use serde::{Deserialize, Serialize};

use super::clocks::Clocks;
use super::engines::Engines;
use super::practice::endgame;
use super::scoresheet::Scoresheet;
use super::setup::{Exercise, Player, Terms};
use crate::board::Color;
use crate::platform::clock::Instant;
use crate::play::refusal::Refusal;
use crate::play::seat::Seats;
use crate::records::Record;
use crate::rules::Outcome;

#[derive(Clone)]
pub(super) struct XiangqiState {
    pub(super) engines: Engines,
    pub(super) terms: Terms,
    pub(super) scoresheet: Scoresheet,
    /// In a game by link, the score sheet of each player who has written on it.
    pub(super) notebooks: [Option<Scoresheet>; 2],
    pub(super) phase: Phase,
    pub(super) clocks: Option<Clocks>,
    /// What is left of a handicap of moves.
    pub(super) free_moves: u8,
    /// Only a game between engines can be.
    pub(super) is_paused: bool,
    /// What the engine thought of its last move, by which it answers an offer of a draw.
    pub(super) engine_score: Option<i32>,
    pub(super) practice: Practice,
    /// The main line that a study came with and its outcome, once that line has been changed.
    pub(super) stated_result: Option<(String, usize)>,
    /// Whether it is still as the file had it.
    pub(super) is_untouched: bool,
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

/// How an exercise has gone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Practice {
    /// The game up to the student's last move that was judged.
    pub(super) judged: Vec<String>,
    /// The solution, which another that is as good replaces.
    pub(super) line: Vec<String>,
    pub(super) lapse: Option<Lapse>,
    /// How many there have been, with those that were taken back.
    pub(super) lapses: u32,
}

/// The move with which the student let the goal go.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lapse {
    /// The plies before it.
    pub(super) ply: usize,
    pub(super) better: Option<String>,
}

impl XiangqiState {
    pub(super) fn with(mut engines: Engines, mut terms: Terms, scoresheet: Scoresheet) -> XiangqiState {
        if let Some(Exercise::Endgame { name, .. }) = &terms.exercise {
            engines.ending = endgame(name).and_then(|endgame| endgame.ending());
        }
        engines.rules.set = terms.rule_set().ok().flatten().unwrap_or(engines.rules.set);
        // The game keeps its rules if the server is started again with others.
        terms.rules = Some(engines.rules.set.to_string());
        XiangqiState {
            engines,
            scoresheet,
            notebooks: [None, None],
            phase: if terms.study { Phase::Study } else { Phase::Playing },
            clocks: terms.clock.map(Clocks::new),
            free_moves: terms.free_moves(),
            terms,
            is_paused: false,
            engine_score: None,
            practice: Practice::default(),
            stated_result: None,
            is_untouched: false,
            stamp: 0,
            changed: Instant::now(),
        }
    }

    pub(super) fn new(engines: Engines, terms: Terms) -> Result<XiangqiState, Refusal> {
        terms.check()?;
        let (terms, line) = terms.for_exercise(&engines)?;
        let record = terms.new_record(engines.other().ok().map(|other| other.name.as_str()))?;
        let mut table = XiangqiState::with(engines, terms, Scoresheet::new(record));
        table.practice.line = line;
        table.consult_rules();
        Ok(table)
    }

    /// It opens at the record's start.
    pub(super) fn study(engines: Engines, record: Record) -> XiangqiState {
        let terms = Terms { fen: Some(record.start().to_string()), study: true, ..Terms::default() };
        let mut table = XiangqiState::with(engines, terms, Scoresheet::new(record));
        (table.scoresheet.ply, table.is_untouched) = (0, true);
        table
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
        self.update_notebooks();
        self.update_practice();
    }

    /// The clocks start once both sides have moved. Returns whether another now runs.
    pub(super) fn set_clocks(&mut self, is_attended: bool) -> bool {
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
            self.scoresheet.fork(ply, false);
        }
        while ply == 0 && self.scoresheet.remove(1).is_ok() {}
        self.scoresheet.promote(ply);
        self.scoresheet.show_main_line();
        self.scoresheet.record.set_result(Some(outcome));
        self.phase = Phase::Over(ending);
    }
}
