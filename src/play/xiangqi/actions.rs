//! What players can do, and who may do it when.

use serde::Deserialize;

use super::messages;
use super::scoresheet::Scoresheet;
use super::setup::after_free_move;
use super::state::{Ending, Phase, XiangqiState};
use crate::board::{Color, Move};
use crate::play::game::{Actor, Effect};
use crate::play::refusal::{Refusal, allow, require};
use crate::play::seat::Seats;
use crate::records::{NodeId, Record};
use crate::rules::{Game, Outcome};

const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Action {
    Move {
        /// The plies before it.
        ply: usize,
        #[serde(rename = "move")]
        mv: String,
        /// An engine's opinion of it.
        score: Option<i32>,
    },
    Undo,
    Redo,
    Restart,
    Resign,
    Draw,
    Pause {
        paused: bool,
    },
    Choose {
        ply: usize,
        choice: usize,
    },
    Promote {
        ply: usize,
    },
    Remove {
        ply: usize,
    },
    Comment {
        ply: usize,
        text: String,
    },
    Name {
        side: usize,
        name: String,
    },
}

impl XiangqiState {
    pub(super) fn perform(&mut self, actor: Actor, action: Action) -> Result<Effect, Refusal> {
        let (seats, has_consent) = match actor {
            Actor::Person { seats, has_consent } => (seats, has_consent),
            Actor::Computer => (Seats::default(), false),
        };
        match action {
            Action::Comment { ply, text } => return self.comment(ply, &text),
            Action::Name { side, name } => return self.rename(seats, side, &name),
            Action::Move { ply, mv, score } => {
                if let Actor::Person { .. } = actor {
                    self.check_turn(seats, ply)?;
                }
                self.play(ply, mv.parse().map_err(Refusal::malformed)?)?;
                self.engine_score = if let Actor::Computer = actor { score } else { self.engine_score };
            }
            Action::Undo | Action::Redo => {
                let target = if let Action::Undo = action { self.undo_target(seats) } else { self.redo_target(seats) };
                let ply = require(target)?;
                if !has_consent {
                    return Ok(Effect::NeedsConsent);
                }
                self.return_to(ply);
            }
            Action::Restart if has_consent => self.restart()?,
            Action::Restart => return Ok(Effect::NeedsConsent),
            Action::Resign => self.end(Ending::Resignation, Outcome::Win(!require(self.resigner(seats))?)),
            Action::Draw => {
                require(self.resigner(seats))?;
                if !has_consent {
                    return Ok(Effect::NeedsConsent);
                }
                self.ask_engine_for_draw()?;
                self.end(Ending::Agreement, Outcome::Draw);
            }
            Action::Pause { paused } => {
                allow(self.is_between_engines())?;
                self.is_paused = paused;
            }
            Action::Choose { ply, choice } => {
                allow(!self.is_contest())?;
                self.scoresheet.choose(ply, choice)?;
                if self.phase == Phase::Playing {
                    self.return_to(self.scoresheet.ply);
                }
            }
            Action::Promote { ply } => {
                allow(self.phase == Phase::Study)?;
                self.scoresheet.edit(|scoresheet| scoresheet.node(ply).map(|_| scoresheet.promote(ply)))?;
            }
            Action::Remove { ply } => {
                allow(self.may_remove(ply))?;
                self.scoresheet.remove(ply)?;
            }
        }
        self.restamp();
        Ok(Effect::Done)
    }

    /// Once a game is over, either player may try moves for both sides.
    pub(super) fn check_turn(&self, seats: Seats, ply: usize) -> Result<(), Refusal> {
        if self.is_contest() && ply != self.scoresheet.ply {
            Err(Refusal::stale())
        } else if seats.is_empty() || (self.phase == Phase::Playing && !self.plays(seats, self.side_at(ply))) {
            Err(Refusal::out_of_turn())
        } else {
            Ok(())
        }
    }

    pub(super) fn has_free_move(&self) -> bool {
        self.phase == Phase::Playing && self.free_moves > 0
    }

    pub(super) fn allowed_moves(&self, game: &Game) -> Vec<Move> {
        let mut moves = game.position().legal_moves();
        moves.retain(|&mv| !self.has_free_move() || after_free_move(game.position(), mv).is_some());
        moves
    }

    fn play(&mut self, ply: usize, mv: Move) -> Result<(), Refusal> {
        let node = self.scoresheet.node(ply)?;
        if self.has_free_move() {
            return self.play_free_move(mv);
        }
        let is_playing = self.phase == Phase::Playing;
        let record = &self.scoresheet.record;
        let passes_the_end = record.result().is_some() && record.main_line().last() == Some(node);
        if self.phase != Phase::Study && self.scoresheet.game(ply).verdict(self.engines.rules).is_some() {
            return Err(Refusal::game_over());
        }
        let change = |scoresheet: &mut Scoresheet| {
            if passes_the_end {
                scoresheet.fork(ply);
            }
            scoresheet.play(ply, mv)?;
            if is_playing {
                scoresheet.promote(ply + 1);
            }
            Ok(())
        };
        let (returns, mover) = (ply != self.scoresheet.ply, self.side_at(ply));
        if is_playing && ply == self.scoresheet.plies() {
            change(&mut self.scoresheet)
        } else {
            self.scoresheet.edit(change)
        }?;
        if let Some(clocks) = self.clocks.as_mut().filter(|_| is_playing) {
            if returns {
                clocks.return_to(ply);
            }
            clocks.press(mover, ply + 1);
        }
        self.consult_rules();
        Ok(())
    }

    /// No format can hold two moves in a row by one side, so the record starts after the free moves.
    fn play_free_move(&mut self, mv: Move) -> Result<(), Refusal> {
        let old = &self.scoresheet.record;
        old.start().check_move(mv).map_err(messages::illegal)?;
        let start = after_free_move(old.start(), mv)
            .ok_or_else(|| Refusal::rule("freeMove", "a free move may not capture, check or cross the river"))?;
        let mut record = Record::new(start);
        old.tags().for_each(|(name, value)| record.set_tag(name, value));
        record.add_comment(NodeId::ROOT, old.comment(NodeId::ROOT));
        (self.scoresheet, self.free_moves) = (Scoresheet::new(record), self.free_moves - 1);
        Ok(())
    }

    /// Whether undo and redo may stop at a ply: where the asker is to move, or anywhere if they only watch engines.
    fn is_stop(&self, seats: Seats, ply: usize) -> bool {
        self.is_between_engines() || self.plays(seats, self.side_at(ply))
    }

    pub(super) fn undo_target(&self, seats: Seats) -> Option<usize> {
        let end = match self.phase {
            Phase::Study => return None,
            Phase::Playing => self.scoresheet.ply,
            Phase::Over(Ending::Verdict) => self.scoresheet.record.main_line().count(),
            // What is taken back is the resignation, the agreement or the wait.
            Phase::Over(_) => return Some(self.scoresheet.record.main_line().count()),
        };
        (0..end).rev().find(|&ply| self.is_stop(seats, ply))
    }

    pub(super) fn redo_target(&self, seats: Seats) -> Option<usize> {
        let last = self.scoresheet.plies();
        (self.scoresheet.ply + 1..=last)
            .find(|&ply| ply == last || self.is_stop(seats, ply))
            .filter(|_| self.phase == Phase::Playing)
    }

    fn return_to(&mut self, ply: usize) {
        if self.phase != Phase::Playing {
            self.scoresheet.show_main_line();
            self.scoresheet.record.set_result(None);
        }
        (self.phase, self.scoresheet.ply, self.engine_score) = (Phase::Playing, ply, None);
        self.scoresheet.promote(ply);
        self.is_paused = self.is_between_engines();
        self.clocks.iter_mut().for_each(|clocks| clocks.return_to(ply));
        self.consult_rules();
    }

    fn restart(&mut self) -> Result<(), Refusal> {
        allow(self.phase != Phase::Study)?;
        let mut fresh = XiangqiState::new(self.engines.clone(), self.terms.clone())?;
        for tag in ["Red", "Black"] {
            self.scoresheet.record.tag(tag).inspect(|name| fresh.scoresheet.record.set_tag(tag, name));
        }
        *self = XiangqiState { stamp: self.stamp, ..fresh };
        Ok(())
    }

    /// The side that the holder of `seats` speaks for. At one screen it is the side to move.
    pub(super) fn resigner(&self, seats: Seats) -> Option<Color> {
        let side = self.side_at(self.scoresheet.ply);
        [side, !side].into_iter().find(|&side| self.phase == Phase::Playing && self.plays(seats, side))
    }

    /// An engine plays on while it stands better, and in a level game while most of the pieces are there.
    fn ask_engine_for_draw(&self) -> Result<(), Refusal> {
        let most = if self.scoresheet.position(self.scoresheet.ply).placements().count() > 22 { -60 } else { 15 };
        let has_engine = self.terms.players.iter().any(|player| player.is_engine());
        if has_engine && self.engine_score.is_none_or(|score| score > most) {
            return Err(Refusal::rule("drawDeclined", "the engine declines the draw"));
        }
        Ok(())
    }

    /// The moves of a game that was played here are not to be lost, but its variations may be.
    pub(super) fn may_remove(&self, ply: usize) -> bool {
        match self.phase {
            Phase::Study => ply > 0,
            Phase::Over(_) => self.scoresheet.choices().iter().take(ply).any(|&choice| choice > 0),
            Phase::Playing => false,
        }
    }

    fn comment(&mut self, ply: usize, text: &str) -> Result<Effect, Refusal> {
        self.scoresheet
            .edit(|scoresheet| scoresheet.node(ply).map(|node| scoresheet.record.set_comment(node, text)))?;
        Ok(Effect::Done)
    }

    fn rename(&mut self, seats: Seats, side: usize, name: &str) -> Result<Effect, Refusal> {
        allow(Color::BOTH.get(side).is_some_and(|&side| self.plays(seats, side)))?;
        if name.chars().count() > LONGEST_NAME {
            return Err(Refusal::malformed(format_args!("a name has at most {LONGEST_NAME} characters")));
        }
        self.scoresheet.record.set_tag(["Red", "Black"][side], name);
        Ok(Effect::Done)
    }
}
