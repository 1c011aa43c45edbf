//! All the rooms: opening and dropping them, and keeping their clocks and computers going.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, ensure};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::game::{Game, GameState, Games, Task, Worth};
use super::lock::lock;
use super::refusal::Refusal;
use super::room::Room;
use super::seat::{Seat, is_recent, secret};
use super::store::{Store, Stored};
use super::workers::Workers;
use crate::search::{Control, STACK_BYTES};

const MOST_ROOMS: usize = 256;

pub(super) type SharedRoom = Arc<Mutex<Room>>;

pub(crate) struct Lobby {
    games: Games,
    pub(super) rooms: Mutex<HashMap<String, SharedRoom>>,
    pub(super) store: Option<Store>,
    /// Behind a proxy everyone comes from this machine, so nobody is taken for its user.
    pub(crate) is_behind_proxy: bool,
    pub(super) workers: Workers,
}

impl Lobby {
    /// Brings back the stored rooms. A file that cannot be read is reported and left as it is.
    pub(crate) fn open(games: Games, store: Option<Store>, report: impl Fn(anyhow::Error)) -> Lobby {
        let lobby =
            Lobby { games, rooms: Mutex::default(), store, is_behind_proxy: false, workers: Workers::default() };
        if let Some(store) = &lobby.store {
            let ids = store.ids();
            for id in &ids[ids.len().saturating_sub(MOST_ROOMS)..] {
                match store.read(id).and_then(|stored| lobby.restore(id, stored)) {
                    Ok(room) => drop(lock(&lobby.rooms).insert(id.clone(), Arc::new(Mutex::new(room)))),
                    Err(error) => report(error.context(format!("cannot restore {}", store.path(id).display()))),
                }
            }
        }
        lobby
    }

    pub(super) fn restore(&self, id: &str, stored: Stored) -> anyhow::Result<Room> {
        let game = self.game(&stored.game)?;
        let table = game.restore(&stored.table).context("it is damaged")?;
        ensure!(table.guests().len() == stored.seats.len(), "its seats are damaged");
        let mut room = Room::new(id.to_owned(), game.name(), table, stored.seats, stored.opener, self.store.clone());
        (room.proposals, room.earlier) = (stored.proposals, stored.earlier);
        room.saved = self.store.as_ref().and_then(|store| store.time(id)).unwrap_or(room.saved);
        Ok(room)
    }

    /// A room that is stored, and perhaps not open.
    pub(super) fn load(&self, id: &str) -> Option<Room> {
        let store = self.store.as_ref().filter(|_| id.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
        self.restore(id, store.read(id).ok()?).ok()
    }

    /// Whether an address is that of the person at this machine.
    pub(super) fn is_owner(&self, address: Option<IpAddr>) -> bool {
        !self.is_behind_proxy && address.is_some_and(|address| address.is_loopback())
    }

    pub(super) fn game(&self, name: &str) -> Result<&dyn Game, Refusal> {
        let game = self.games.iter().find(|game| game.name() == name).map(Box::as_ref);
        game.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "notFound", "there is no such kind of game"))
    }

    pub(super) fn room(&self, id: &str) -> Result<SharedRoom, Refusal> {
        if let Some(open) = lock(&self.rooms).get(id) {
            return Ok(Arc::clone(open));
        }
        let missing = || Refusal::new(StatusCode::NOT_FOUND, "noRoom", "this game is not on the server");
        self.take_in(self.load(id).ok_or_else(missing)?)
    }

    /// Opens a room, and returns its name and the host's token.
    pub(super) fn add(&self, game: &dyn Game, table: Box<dyn GameState>, visitor: IpAddr) -> Result<Value, Refusal> {
        let (id, host) = (secret()?, secret()?);
        let seat = |is_guest: bool| {
            Ok(Seat { token: if is_guest { secret()? } else { host.clone() }, is_taken: !is_guest, seen: None })
        };
        let seats = table.guests().into_iter().map(seat).collect::<Result<_, Refusal>>()?;
        let room = self.take_in(Room::new(id.clone(), game.name(), table, seats, Some(visitor), self.store.clone()))?;
        lock(&room).publish();
        Ok(json!({ "room": id, "token": host }))
    }

    /// If a room of that name is open already, it stays.
    fn take_in(&self, room: Room) -> Result<SharedRoom, Refusal> {
        loop {
            let mut rooms = lock(&self.rooms);
            if rooms.len() < MOST_ROOMS || rooms.contains_key(&room.id) {
                return Ok(Arc::clone(rooms.entry(room.id.clone()).or_insert_with(|| Arc::new(Mutex::new(room)))));
            }
            drop(rooms);
            self.make_way_for(room.opener)?;
        }
    }

    /// Drops an idle game of whoever has opened the most, and never of one who has opened fewer than `visitor`.
    /// Among those, the least worth keeping go first. The work of the person at this machine stays in the store.
    fn make_way_for(&self, visitor: Option<IpAddr>) -> Result<(), Refusal> {
        let rooms = lock(&self.rooms).clone();
        let mut counts = HashMap::<_, usize>::new();
        rooms.values().for_each(|room| *counts.entry(lock(room).opener).or_default() += 1);
        let count = |opener| counts.get(&opener).copied().unwrap_or(0);
        let idle = rooms.iter().filter_map(|(id, shared)| {
            let room = lock(shared);
            let rank = (Reverse(count(room.opener)), room.table.worth(), room.seen.unwrap_or(room.opened));
            (!is_recent(room.seen) && count(room.opener) >= count(visitor)).then_some((rank, id, shared))
        });
        let (_, id, room) = idle.min_by_key(|&(rank, ..)| rank).ok_or_else(|| {
            Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "full",
                "the limit of 256 open games is reached, and none can be dropped",
            )
        })?;
        lock(&self.rooms).remove(id);
        let mut room = lock(room);
        let is_kept = self.is_owner(room.opener) && room.table.worth() == Worth::Work;
        room.store.take().filter(|_| !is_kept).inspect(|store| store.remove(id));
        Ok(())
    }

    /// To be called many times a second. A room that is busy waits for the next time.
    pub(super) fn tick(&self) {
        let rooms: Vec<SharedRoom> = lock(&self.rooms).values().cloned().collect();
        let mut retired = Vec::new();
        for shared in rooms {
            let mut room = match shared.try_lock() {
                Ok(room) => room,
                Err(std::sync::TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
                Err(std::sync::TryLockError::WouldBlock) => continue,
            };
            room.tick();
            retired.append(&mut room.retired);
            let Some(task) = room.computer_turn() else { continue };
            let Some(permit) = room.patron.and_then(|patron| self.workers.permit(patron)) else { continue };
            let (control, shared) = (room.start_thinking(), Arc::clone(&shared));
            let think = move || {
                let action = run_guarded(task, &control);
                drop(permit);
                lock(&shared).finish_thinking(&control, action);
            };
            if thread::Builder::new().stack_size(STACK_BYTES).spawn(think).is_err() {
                room.stop_thinking();
            }
        }
        // One that finds no place is in the store, and is opened from there when it is asked for.
        retired.into_iter().for_each(|room| drop(self.take_in(room)));
    }
}

/// A search that panics must end in an error, or the game would wait for its move for ever.
fn run_guarded(task: Task<Value>, control: &Control) -> Result<Value, Refusal> {
    catch_unwind(AssertUnwindSafe(|| task(control))).unwrap_or_else(|_| Err(Refusal::failure("its search failed")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_that_panics_is_shown_to_the_players() {
        let lobby = Lobby::open(crate::play::games(Default::default()), None, |error| panic!("{error}"));
        let (game, visitor) = (lobby.game("xiangqi").unwrap(), IpAddr::from([192, 0, 2, 1]));
        let table = game.create(&json!({ "players": [{ "kind": "level", "value": 1 }, { "kind": "host" }] })).unwrap();
        let room = lobby.room(lobby.add(game, table, visitor).unwrap()["room"].as_str().unwrap()).unwrap();
        let mut room = lock(&room);
        let seats = room.admit(None, visitor).unwrap();
        assert!(room.view(seats, None)["failure"].is_null());
        let control = room.start_thinking();
        room.finish_thinking(&control, run_guarded(Box::new(|_| panic!("a bug")), &control));
        assert_eq!(room.view(seats, None)["failure"], "its search failed");
    }

    #[test]
    fn whoever_has_the_most_games_loses_theirs_first_even_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let start = || {
            let store = Store::open(folder.path().to_owned()).unwrap();
            Lobby::open(crate::play::games(Default::default()), Some(store), |error| panic!("{error}"))
        };
        let open = |lobby: &Lobby, visitor| {
            let game = lobby.game("xiangqi").unwrap();
            let table = game.create(&json!({ "players": [{ "kind": "host" }, { "kind": "host" }] })).unwrap();
            lobby.add(game, table, visitor).map(|ticket| ticket["room"].as_str().unwrap().to_owned())
        };
        let [modest, greedy] = [1, 2].map(|number| IpAddr::from([192, 0, 2, number]));
        let lobby = start();
        let oldest = open(&lobby, modest).unwrap();
        let many: Vec<_> = (0..MOST_ROOMS).map(|_| open(&lobby, greedy).unwrap()).collect();
        assert!(lobby.room(&oldest).is_ok() && lobby.room(&many[0]).is_err());

        let lobby = start();
        let second = open(&lobby, modest).unwrap();
        // Attending all of one's own games is no way to push out those of others.
        for room in many.iter().filter_map(|id| lobby.room(id).ok()) {
            lock(&room).admit(None, greedy).unwrap();
        }
        assert_eq!(open(&lobby, greedy).unwrap_err().status, StatusCode::SERVICE_UNAVAILABLE);
        assert!(lobby.room(&oldest).is_ok() && lobby.room(&second).is_ok());
    }
}
