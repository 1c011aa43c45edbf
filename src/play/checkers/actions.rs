//! What players can do, and who may do it when.

use serde::Deserialize;

use super::state::CheckersState;
use crate::checkers::{Color, Illegal, Move};
use crate::play::game::{Actor, Effect};
use crate::play::refusal::{Refusal, allow, require};
use crate::play::seat::Seats;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Action {
    Move {
        /// The turns before it.
        ply: usize,
        #[serde(rename = "move")]
        route: String,
    },
    Undo,
    Redo,
    Restart,
    Pause {
        paused: bool,
    },
    Name {
        seat: usize,
        name: String,
    },
}

/// The page words the refusals that a click can lead to.
fn refuse(illegal: Illegal) -> Refusal {
    let code = match illegal {
        Illegal::Over => "over",
        Illegal::Occupied(_) => "checkers.occupied",
        Illegal::Unreachable(..) => "checkers.unreachable",
        _ => "checkers.illegal",
    };
    Refusal::rule(code, illegal)
}

impl CheckersState {
    pub(super) fn perform(&mut self, actor: Actor, action: Action) -> Result<Effect, Refusal> {
        let Actor::Person { seats, has_consent } = actor else {
            // The stamp stays, or a request to undo would lapse as soon as a computer had moved.
            return if let Action::Move { ply, route } = action { self.play(ply, &route) } else { Ok(Effect::Done) };
        };
        match action {
            Action::Name { seat, name } => return self.rename(seats, seat, &name),
            Action::Move { ply, route } => {
                if !self.is_over() && !self.plays(seats, self.record.game.position().turn()) {
                    return Err(Refusal::out_of_turn());
                }
                self.play(ply, &route)?;
            }
            Action::Undo | Action::Redo => {
                let target = if let Action::Undo = action { self.undo_target(seats) } else { self.redo_target(seats) };
                let ply = require(target)?;
                if !has_consent {
                    return Ok(Effect::NeedsConsent { is_mutual: false });
                }
                self.return_to(ply);
                self.is_paused = self.is_left_to_computers();
            }
            Action::Restart if has_consent => {
                let old = Some(Box::new(self.clone())).filter(|old| !old.whole_record().game.turns().is_empty());
                self.return_to(0);
                (self.undone, self.is_paused, self.stamp) = (Vec::new(), false, self.stamp + 1);
                return Ok(old.map_or(Effect::Done, |old| Effect::Replaced(old)));
            }
            Action::Restart => return Ok(Effect::NeedsConsent { is_mutual: true }),
            Action::Pause { paused } => {
                allow(self.is_left_to_computers())?;
                self.is_paused = paused;
            }
        }
        self.stamp += 1;
        Ok(Effect::Done)
    }

    fn play(&mut self, ply: usize, route: &str) -> Result<Effect, Refusal> {
        if ply != self.record.game.turns().len() {
            return Err(Refusal::stale());
        }
        let route = self.record.game.play(&route.parse().map_err(Refusal::malformed)?).map_err(refuse)?;
        self.undone.clear();
        self.settle(route.hops());
        Ok(Effect::Done)
    }

    /// Whether undo and redo may stop before a turn: one that the asker chose, or any if only computers play.
    fn is_stop(&self, seats: Seats, &(color, mv): &(Color, Move)) -> bool {
        mv != Move::Pass && (self.plays(seats, color) || self.colors().all(|color| self.level(color).is_some()))
    }

    pub(super) fn undo_target(&self, seats: Seats) -> Option<usize> {
        self.record.game.turns().iter().rposition(|turn| self.is_stop(seats, turn))
    }

    pub(super) fn redo_target(&self, seats: Seats) -> Option<usize> {
        let (_, later) = self.undone.split_first()?;
        Some(self.record.game.turns().len() + 1 + later.iter().take_while(|turn| !self.is_stop(seats, turn)).count())
    }

    fn rename(&mut self, seats: Seats, seat: usize, name: &str) -> Result<Effect, Refusal> {
        let color = require(self.colors().nth(seat).filter(|&color| self.plays(seats, color)))?;
        self.record.occupants[color as usize].rename(name).map_err(Refusal::malformed)?;
        Ok(Effect::Done)
    }
}
