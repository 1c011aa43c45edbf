//! A table with its seats: who may act, what needs the others' consent, and telling everyone of each change.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::game::{Actor, Effect, GameState, Task, Worth};
use super::proposals::Proposals;
use super::refusal::{Refusal, parse};
use super::seat::{Seat, Seats, is_recent, secret};
use super::store::{Store, Stored};
use crate::platform::clock::Instant;
use crate::search::Control;

/// A computer that could not move tries again after this long.
const RETRY: Duration = Duration::from_secs(5);
/// While a clock runs its room is stored this often, so a restart of the server gives back no more time than this.
const CLOCK_SAVES: Duration = Duration::from_secs(1);
/// How many earlier games a room points to.
const MOST_EARLIER: usize = 100;

pub(super) struct Room {
    pub(super) id: String,
    game: &'static str,
    pub(super) table: Box<dyn GameState>,
    seats: Vec<Seat>,
    pub(super) proposals: Proposals,
    /// The rooms of the games that this one's has replaced. They have the same seats.
    pub(super) earlier: Vec<String>,
    /// Those of them that the lobby has yet to take in.
    pub(super) retired: Vec<Room>,
    /// The search for a computer's move.
    thinking: Option<Control>,
    /// Why and when that last failed, until the game moves on.
    failure: Option<(String, Instant)>,
    /// The last seated visitor, against whose share a computer's thinking counts.
    pub(super) patron: Option<IpAddr>,
    /// Against whose share of the rooms it counts.
    pub(super) opener: Option<IpAddr>,
    pub(super) seen: Option<Instant>,
    pub(super) opened: Instant,
    pub(super) page: Option<String>,
    pub(super) store: Option<Store>,
    is_stored: bool,
    pub(super) saved: SystemTime,
    /// Who was present at the last revision.
    present: Seats,
    /// Rises with every change. It starts from the time, so that it goes on rising after a restart.
    pub(super) revision: watch::Sender<u64>,
}

#[derive(Deserialize)]
struct Reply {
    proposal: u64,
    agrees: bool,
}

#[derive(Deserialize)]
struct Withdrawal {
    proposal: u64,
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
}

impl Room {
    pub(super) fn new(
        id: String,
        game: &'static str,
        table: Box<dyn GameState>,
        seats: Vec<Seat>,
        opener: Option<IpAddr>,
        store: Option<Store>,
    ) -> Room {
        let now = SystemTime::now();
        Room {
            id,
            game,
            table,
            seats,
            proposals: Proposals::default(),
            earlier: Vec::new(),
            retired: Vec::new(),
            thinking: None,
            failure: None,
            patron: None,
            opener,
            seen: None,
            opened: Instant::now(),
            page: None,
            is_stored: store.is_some(),
            saved: now,
            store,
            present: Seats::default(),
            revision: watch::Sender::new(milliseconds(now)),
        }
    }

    fn seats_where(&self, test: impl Fn(&Seat) -> bool) -> Seats {
        (0..self.seats.len()).filter(|&seat| test(&self.seats[seat])).collect()
    }

    /// Notes a visit, and returns the seats that its token holds. With no token one may only watch.
    pub(super) fn admit(&mut self, token: Option<&str>, visitor: IpAddr) -> Result<Seats, Refusal> {
        let held = self.seats_where(|seat| token.is_some_and(|token| seat.opens_to(token)));
        if token.is_some() && held.is_empty() {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "wrongToken", "that token is for no seat in this game"));
        }
        self.seen = Some(Instant::now());
        let mut is_new = false;
        for (_, seat) in self.seats.iter_mut().enumerate().filter(|&(number, _)| held.has(number)) {
            is_new |= !std::mem::replace(&mut seat.is_taken, true);
            (seat.seen, self.patron) = (self.seen, Some(visitor));
        }
        if is_new {
            self.publish();
        }
        Ok(held)
    }

    pub(super) fn view(&self, held: Seats, at: Option<usize>) -> Value {
        let guests = self.table.guests();
        let is_host = guests.iter().enumerate().any(|(seat, is_guest)| !is_guest && held.has(seat));
        let seats = self.seats.iter().enumerate().map(|(number, seat)| {
            let token = (is_host && guests[number]).then_some(&seat.token);
            json!({
                "isMine": held.has(number),
                "isTaken": seat.is_taken,
                "isPresent": is_recent(seat.seen),
                "invitation": token.filter(|_| !seat.is_taken),
                "token": token,
            })
        });
        let proposals = self.proposals.view(&*self.table, held);
        json!({
            "game": self.game,
            "revision": *self.revision.borrow(),
            "seats": seats.collect::<Vec<_>>(),
            "proposal": proposals.last(),
            "proposals": proposals,
            "earlier": if held.is_empty() { &[] } else { &self.earlier[..] },
            "failure": self.failure.as_ref().map(|(cause, _)| cause),
            "isStored": self.is_stored,
            "table": self.table.view(held, at),
        })
    }

    /// Its line in a list of games.
    pub(super) fn summary(&self, with_token: bool) -> Value {
        let host = self.seats.iter().zip(self.table.guests()).find(|&(_, is_guest)| !is_guest && with_token);
        json!({
            "room": self.id,
            "token": host.map(|(seat, _)| &seat.token),
            "game": self.game,
            "time": milliseconds(self.saved),
            "isCopy": self.table.worth() == Worth::Copy,
            "summary": self.table.summary(),
        })
    }

    pub(super) fn act(&mut self, held: Seats, action: &Value) -> Result<(), Refusal> {
        if held.is_empty() {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "spectator", "a spectator can only watch"));
        }
        // A flag that has fallen comes before the move.
        self.tick();
        let everyone = self.seats_where(|_| true);
        match action["type"].as_str() {
            Some("reply") => {
                parse(action).and_then(|Reply { proposal, agrees }| self.proposals.reply(proposal, held, agrees))?
            }
            Some("withdraw") => self.proposals.withdraw(parse::<Withdrawal>(action)?.proposal, held)?,
            _ => self.apply(Actor::Person { seats: held, has_consent: held == everyone }, action)?,
        }
        let carried_out = self.proposals.take_agreed(everyone).map_or(Ok(()), |agreed| {
            self.apply(Actor::Person { seats: agreed.by, has_consent: true }, &json!({ "type": agreed.kind }))
        });
        self.publish();
        carried_out
    }

    fn apply(&mut self, actor: Actor, action: &Value) -> Result<(), Refusal> {
        let seats = if let Actor::Person { seats, .. } = actor { seats } else { Seats::default() };
        match self.changing(seats, |table| table.act(actor, action))? {
            Effect::Done => {}
            Effect::Replaced(old) => self.retire(old)?,
            Effect::NeedsConsent { is_mutual } => {
                let (id, kind) = (*self.revision.borrow(), action["type"].as_str().unwrap_or_default());
                self.proposals.make(id, kind, seats, is_mutual);
            }
        }
        Ok(())
    }

    /// It is stored before the game that takes its place is.
    fn retire(&mut self, old: Box<dyn GameState>) -> Result<(), Refusal> {
        let mut room = Room::new(secret()?, self.game, old, self.seats.clone(), self.opener, self.store.clone());
        room.publish();
        self.earlier.drain(..self.earlier.len().saturating_sub(MOST_EARLIER - 1));
        self.earlier.push(room.id.clone());
        self.retired.push(room);
        Ok(())
    }

    /// Drops the thinking and the proposals that a change by the holder of `seats` overtakes.
    fn changing<T>(&mut self, seats: Seats, change: impl FnOnce(&mut dyn GameState) -> T) -> T {
        let stamp = self.table.stamp();
        let result = change(&mut *self.table);
        if self.table.stamp() != stamp {
            self.proposals.lapse(&*self.table, seats);
            self.failure = None;
            self.stop_thinking();
        }
        result
    }

    pub(super) fn stop_thinking(&mut self) {
        self.thinking.take().inspect(|control| control.stop());
    }

    pub(super) fn tick(&mut self) {
        let (is_attended, present) = (is_recent(self.seen), self.seats_where(|seat| is_recent(seat.seen)));
        if !is_attended {
            self.stop_thinking();
        }
        if self.changing(Seats::default(), |table| table.tick(is_attended)) {
            self.publish();
        } else if self.table.has_running_clock() && !self.saved.elapsed().is_ok_and(|time| time < CLOCK_SAVES) {
            self.save();
        }
        if std::mem::replace(&mut self.present, present) != present {
            self.revision.send_modify(|revision| *revision += 1);
        }
    }

    /// The search that should be started now, if any.
    pub(super) fn computer_turn(&self) -> Option<Task<Value>> {
        let may_try = self.failure.as_ref().is_none_or(|(_, failed)| failed.elapsed() >= RETRY);
        (may_try && self.thinking.is_none() && is_recent(self.seen)).then(|| self.table.computer_turn()).flatten()
    }

    pub(super) fn start_thinking(&mut self) -> Control {
        self.thinking.insert(Control::new()).clone()
    }

    pub(super) fn finish_thinking(&mut self, control: &Control, action: Result<Value, Refusal>) {
        if control.is_stopped() {
            return;
        }
        self.tick();
        if self.thinking.take().is_some() {
            if let Err(error) = action.and_then(|action| self.apply(Actor::Computer, &action)) {
                log::error!("the computer could not move: {error}");
                self.failure = Some((error.to_string(), Instant::now()));
            }
            self.publish();
        }
    }

    /// Stores the room, and wakes whoever waits for news of it.
    pub(super) fn publish(&mut self) {
        self.save();
        self.revision.send_modify(|revision| *revision += 1);
    }

    fn save(&mut self) {
        self.saved = SystemTime::now();
        if let Some(store) = &self.store {
            let stored = Stored {
                game: self.game.to_owned(),
                seats: self.seats.clone(),
                table: self.table.save(),
                opener: self.opener,
                proposals: self.proposals.clone(),
                earlier: self.earlier.clone(),
            };
            self.is_stored = store.write(&self.id, &stored).inspect_err(|error| log::error!("{error:#}")).is_ok();
        }
    }
}
