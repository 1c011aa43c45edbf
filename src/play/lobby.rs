//! All the rooms: opening and dropping them, and keeping their clocks and computers going.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, ensure};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::lock;
use super::refusal::Refusal;
use super::room::Room;
use super::seat::{Seat, is_recent, secret};
use super::store::Store;
use super::table::{Game, Games, Table};
use super::workers::{STACK_BYTES, Workers};

const MOST_ROOMS: usize = 256;

pub(super) type SharedRoom = Arc<Mutex<Room>>;

pub(crate) struct Lobby {
    games: Games,
    rooms: Mutex<HashMap<String, SharedRoom>>,
    store: Option<Store>,
    pub(super) workers: Workers,
}

impl Lobby {
    /// Brings back the stored rooms. A file that cannot be read is reported and left as it is.
    pub(crate) fn open(games: Games, store: Option<Store>, report: impl Fn(anyhow::Error)) -> Lobby {
        let lobby = Lobby { games, rooms: Mutex::default(), store, workers: Workers::default() };
        if let Some(store) = &lobby.store {
            let ids = store.ids();
            for id in &ids[ids.len().saturating_sub(MOST_ROOMS)..] {
                match lobby.restore(store, id) {
                    Ok(room) => drop(lock(&lobby.rooms).insert(id.clone(), Arc::new(Mutex::new(room)))),
                    Err(error) => report(error.context(format!("cannot restore {}", store.path(id).display()))),
                }
            }
        }
        lobby
    }

    fn restore(&self, store: &Store, id: &str) -> anyhow::Result<Room> {
        let stored = store.read(id)?;
        let game = self.game(&stored.game)?;
        let table = game.restore(&stored.table).context("it is damaged")?;
        ensure!(table.guests().len() == stored.seats.len(), "its seats are damaged");
        Ok(Room::new(id.to_owned(), game.name(), table, stored.seats, self.store.clone()))
    }

    pub(super) fn game(&self, name: &str) -> Result<&dyn Game, Refusal> {
        let game = self.games.iter().find(|game| game.name() == name).map(Box::as_ref);
        game.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "notFound", "there is no such kind of game"))
    }

    pub(super) fn room(&self, id: &str) -> Result<SharedRoom, Refusal> {
        let room = lock(&self.rooms).get(id).cloned();
        room.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "noRoom", "this game is not on the server"))
    }

    /// Opens a room, and returns its name and the host's token.
    pub(super) fn add(&self, game: &dyn Game, table: Box<dyn Table>) -> Result<Value, Refusal> {
        let (id, host) = (secret()?, secret()?);
        let seat = |is_guest: bool| {
            Ok(Seat { token: if is_guest { secret()? } else { host.clone() }, is_taken: !is_guest, seen: None })
        };
        let seats = table.guests().into_iter().map(seat).collect::<Result<_, Refusal>>()?;
        let room = Arc::new(Mutex::new(Room::new(id.clone(), game.name(), table, seats, self.store.clone())));
        while !self.try_insert(&id, &room) {
            self.drop_idlest()?;
        }
        lock(&room).publish();
        Ok(json!({ "room": id, "token": host }))
    }

    fn try_insert(&self, id: &str, room: &SharedRoom) -> bool {
        let mut rooms = lock(&self.rooms);
        rooms.len() < MOST_ROOMS && rooms.insert(id.to_owned(), Arc::clone(room)).is_none()
    }

    /// Games with no moves go first, and one that somebody is at never does.
    fn drop_idlest(&self) -> Result<(), Refusal> {
        let rooms = lock(&self.rooms).clone();
        let idle = rooms.iter().filter_map(|(id, shared)| {
            let room = lock(shared);
            (!is_recent(room.seen)).then(|| ((!room.table.is_blank(), room.seen.unwrap_or(room.opened)), id, shared))
        });
        let (_, id, room) = idle.min_by_key(|&(rank, ..)| rank).ok_or_else(|| {
            Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "full",
                "the limit of 256 open games is reached, and none is idle",
            )
        })?;
        lock(&self.rooms).remove(id);
        lock(room).store.take().inspect(|store| store.remove(id));
        Ok(())
    }

    /// To be called many times a second. A room that is busy waits for the next time.
    pub(super) fn tick(&self) {
        let rooms: Vec<SharedRoom> = lock(&self.rooms).values().cloned().collect();
        for shared in rooms {
            let mut room = match shared.try_lock() {
                Ok(room) => room,
                Err(std::sync::TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
                Err(std::sync::TryLockError::WouldBlock) => continue,
            };
            room.tick();
            let Some(task) = room.computer_turn() else { continue };
            let Some(permit) = room.patron.and_then(|patron| self.workers.permit(patron)) else { continue };
            let (control, shared) = (room.start_thinking(), Arc::clone(&shared));
            let think = move || {
                let action = task(&control);
                drop(permit);
                lock(&shared).finish_thinking(&control, action);
            };
            if thread::Builder::new().stack_size(STACK_BYTES).spawn(think).is_err() {
                room.stop_thinking();
            }
        }
    }
}
