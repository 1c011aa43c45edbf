//! A table with its seats: who may act, what needs the others' consent, and telling everyone of each change.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::game::{Actor, Effect, GameState, Task};
use super::refusal::{Refusal, parse};
use super::seat::{Seat, Seats, is_recent};
use super::store::{Store, Stored};
use crate::platform::clock::Instant;
use crate::search::Control;

/// A computer that could not move tries again after this long.
const RETRY: Duration = Duration::from_secs(5);

pub(super) struct Room {
    id: String,
    game: &'static str,
    pub(super) table: Box<dyn GameState>,
    seats: Vec<Seat>,
    proposal: Option<Proposal>,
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
    /// Who was present at the last revision.
    present: Seats,
    /// Rises with every change. It starts from the time, so that it goes on rising after a restart.
    pub(super) revision: watch::Sender<u64>,
}

struct Proposal {
    /// The revision at which it was made. An answer names it, so that it cannot be taken for that to another.
    id: u64,
    action: Value,
    by: Seats,
    agreed: Seats,
    is_declined: bool,
}

#[derive(Deserialize)]
struct Reply {
    proposal: u64,
    agrees: bool,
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
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        Room {
            id,
            game,
            table,
            seats,
            proposal: None,
            thinking: None,
            failure: None,
            patron: None,
            opener,
            seen: None,
            opened: Instant::now(),
            page: None,
            is_stored: store.is_some(),
            store,
            present: Seats::default(),
            revision: watch::Sender::new(now),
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
            let invitation = (is_host && !seat.is_taken).then_some(&seat.token);
            json!({ "isMine": held.has(number), "isTaken": seat.is_taken, "isPresent": is_recent(seat.seen), "invitation": invitation })
        });
        let proposal = self.proposal.as_ref().map(|proposal| {
            json!({
                "id": proposal.id,
                "type": proposal.action["type"],
                "isMine": proposal.by == held,
                "awaitsMe": !proposal.is_declined && proposal.agreed.union(held) != proposal.agreed,
                "isDeclined": proposal.is_declined,
            })
        });
        json!({
            "game": self.game,
            "revision": *self.revision.borrow(),
            "seats": seats.collect::<Vec<_>>(),
            "proposal": proposal,
            "failure": self.failure.as_ref().map(|(cause, _)| cause),
            "isStored": self.is_stored,
            "table": self.table.view(held, at),
        })
    }

    pub(super) fn act(&mut self, held: Seats, action: &Value) -> Result<(), Refusal> {
        if held.is_empty() {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "spectator", "a spectator can only watch"));
        }
        // A flag that has fallen comes before the move.
        self.tick();
        let everyone = self.seats_where(|_| true);
        if action["type"] == "reply" {
            self.reply(held, parse(action)?, everyone)?;
        } else if self.apply(Actor::Person { seats: held, has_consent: held == everyone }, action)?
            == Effect::NeedsConsent
        {
            let (id, action) = (*self.revision.borrow(), action.clone());
            self.proposal = Some(Proposal { id, action, by: held, agreed: held, is_declined: false });
        }
        self.publish();
        Ok(())
    }

    fn reply(&mut self, held: Seats, reply: Reply, everyone: Seats) -> Result<(), Refusal> {
        let proposal = self.proposal.as_mut().filter(|open| open.id == reply.proposal && !open.is_declined);
        let proposal = proposal.ok_or_else(Refusal::stale)?;
        proposal.agreed = proposal.agreed.union(held);
        proposal.is_declined = !reply.agrees;
        if let Some(agreed) = self.proposal.take_if(|open| reply.agrees && open.agreed == everyone) {
            self.apply(Actor::Person { seats: agreed.by, has_consent: true }, &agreed.action)?;
        }
        Ok(())
    }

    fn apply(&mut self, actor: Actor, action: &Value) -> Result<Effect, Refusal> {
        self.changing(|table| table.act(actor, action))
    }

    /// Drops the thinking and the proposal that a change overtakes.
    fn changing<T>(&mut self, change: impl FnOnce(&mut dyn GameState) -> T) -> T {
        let stamp = self.table.stamp();
        let result = change(&mut *self.table);
        if self.table.stamp() != stamp {
            (self.proposal, self.failure) = (None, None);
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
        if self.changing(|table| table.tick(is_attended)) {
            self.publish();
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
        if let Some(store) = &self.store {
            let stored = Stored {
                game: self.game.to_owned(),
                seats: &self.seats[..],
                table: self.table.save(),
                opener: self.opener,
            };
            self.is_stored = store.write(&self.id, &stored).inspect_err(|error| log::error!("{error:#}")).is_ok();
        }
        self.revision.send_modify(|revision| *revision += 1);
    }
}
