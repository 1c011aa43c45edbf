//! What players can do, and who may do it when.

use serde::Deserialize;

use super::practice::Judged;
use super::scoresheet::Scoresheet;
use super::setup::{NAME_TAGS, Terms, check_name};
use super::state::{Ending, Phase, XiangqiState};
use crate::board::{Color, Move};
use crate::play::game::{Actor, Effect};
use crate::play::refusal::{Refusal, allow, require};
use crate::play::seat::Seats;
use crate::rules::Outcome;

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
        /// Where the game stood when it was sent. A move that was held up on its way must not take others back.
        seen: Option<usize>,
    },
    Undo,
    Redo,
    Restart,
    Resign {
        side: Option<usize>,
    },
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
        moves: Option<String>,
        text: String,
    },
    Name {
        side: usize,
        name: String,
    },
    /// Goes back to before the move that failed an exercise.
    Retry,
    Judged(Judged),
}

impl XiangqiState {
    pub(super) fn perform(&mut self, actor: Actor, action: Action) -> Result<Effect, Refusal> {
        let is_own_note = match action {
            Action::Comment { .. } => true,
            Action::Move { .. } | Action::Choose { .. } | Action::Remove { .. } => self.phase != Phase::Playing,
            _ => false,
        };
        if let Actor::Person { seats, .. } = actor
            && let Some(seat) = self.notebook_of(seats).filter(|_| is_own_note)
        {
            let mut own = self.seen_by(seats).into_owned();
            own.perform_openly(actor, action)?;
            self.notebooks[seat] = Some(own.scoresheet);
            return Ok(Effect::Done);
        }
        self.perform_openly(actor, action)
    }

    fn perform_openly(&mut self, actor: Actor, action: Action) -> Result<Effect, Refusal> {
        let (seats, has_consent) = match actor {
            Actor::Person { seats, has_consent } => (seats, has_consent),
            Actor::Computer => (Seats::default(), false),
        };
        let mut effect = Effect::Done;
        match action {
            Action::Comment { ply, moves, text } => return self.comment(ply, moves.as_deref(), &text).map(|()| effect),
            Action::Name { side, name } => return self.rename(seats, side, &name).map(|()| effect),
            Action::Judged(judged) => {
                return allow(seats.is_empty()).map(|()| self.take_judgement(judged)).map(|()| effect);
            }
            Action::Move { seen: Some(seen), .. } if self.phase == Phase::Playing && seen != self.scoresheet.ply => {
                return Err(Refusal::stale());
            }
            Action::Move { ply, mv, score, .. } => {
                if let Actor::Person { .. } = actor {
                    self.check_turn(seats, ply)?;
                }
                self.play(ply, mv.parse().map_err(Refusal::malformed)?)?;
                self.engine_score = if let Actor::Computer = actor { score } else { self.engine_score };
            }
            Action::Undo if self.may_undo_free_move(seats) && has_consent => {
                // The moves that could have been redone do not follow from the earlier start.
                effect = self.keeping_the_game();
                self.undo_free_move()?;
            }
            Action::Undo if self.may_undo_free_move(seats) => return Ok(Effect::NeedsConsent { is_mutual: false }),
            Action::Undo | Action::Redo => {
                let target = if let Action::Undo = action { self.undo_target(seats) } else { self.redo_target(seats) };
                let ply = require(target)?;
                if !has_consent {
                    return Ok(Effect::NeedsConsent { is_mutual: false });
                }
                self.return_to(ply);
            }
            Action::Retry => self.return_to(require(self.retry_target())?),
            Action::Restart if has_consent => {
                effect = self.keeping_the_game();
                self.restart()?;
            }
            Action::Restart => return Ok(Effect::NeedsConsent { is_mutual: true }),
            Action::Resign { side } => {
                let loser = self.resigners(seats).find(|&own| side.is_none_or(|side| side == own as usize));
                self.end(Ending::Resignation, Outcome::Win(!require(loser)?));
            }
            Action::Draw => {
                require(self.resigners(seats).next())?;
                if !has_consent {
                    return Ok(Effect::NeedsConsent { is_mutual: true });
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
            Action::Promote { ply } => self.promote(ply)?,
            Action::Remove { ply } => self.remove(ply)?,
        }
        self.restamp();
        Ok(effect)
    }

    /// The effect of a change that puts an end to the game as it is.
    fn keeping_the_game(&self) -> Effect {
        if self.scoresheet.plies() > 0 { Effect::Replaced(Box::new(self.clone())) } else { Effect::Done }
    }

    /// Once a game is over, either player may try moves for both sides.
    pub(super) fn check_turn(&self, seats: Seats, ply: usize) -> Result<(), Refusal> {
        if self.is_contest() && ply != self.scoresheet.ply {
            Err(Refusal::stale())
        } else if seats.is_empty() || (self.phase == Phase::Playing && !self.plays(seats, self.side_at(ply))) {
            Err(Refusal::out_of_turn())
        } else if matches!(self.phase, Phase::Over(_)) && self.scoresheet.plies() == 0 {
            // With no move to vary from, one that was tried would pass for the game.
            Err(Refusal::game_over())
        } else {
            Ok(())
        }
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
                scoresheet.fork(ply, true);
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
            self.rearrange(change)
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

    pub(super) fn may_undo_free_move(&self, seats: Seats) -> bool {
        let is_at_start = self.phase == Phase::Playing && self.scoresheet.ply == 0;
        is_at_start && self.plays(seats, Color::Red) && !self.free_line().is_empty()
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
        let names = NAME_TAGS.map(|tag| self.scoresheet.record.tag(tag).unwrap_or_default().to_owned());
        let mut fresh =
            XiangqiState::new(self.engines.clone(), Terms { names: Default::default(), ..self.terms.clone() })?;
        for (tag, name) in NAME_TAGS.into_iter().zip(names).filter(|(_, name)| !name.is_empty()) {
            fresh.scoresheet.record.set_tag(tag, name);
        }
        *self = XiangqiState { stamp: self.stamp, ..fresh };
        Ok(())
    }

    /// The sides that the holder of `seats` speaks for, from the one that is to move.
    pub(super) fn resigners(&self, seats: Seats) -> impl Iterator<Item = Color> {
        let side = self.side_at(self.scoresheet.ply);
        [side, !side].into_iter().filter(move |&side| self.phase == Phase::Playing && self.plays(seats, side))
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

    fn rename(&mut self, seats: Seats, side: usize, name: &str) -> Result<(), Refusal> {
        allow(Color::BOTH.get(side).is_some_and(|&side| self.plays(seats, side)))?;
        check_name(name)?;
        for scoresheet in self.notebooks.iter_mut().flatten().chain([&mut self.scoresheet]) {
            scoresheet.record.set_tag(NAME_TAGS[side], name);
        }
        self.is_untouched = false;
        Ok(())
    }
}
