//! What a disk or a client can hand to a room, with no disk, socket or search.

use serde_json::{Value, json};

use super::lock::lock;
use super::seat::Seats;
use super::store::Stored;
use super::{Lobby, games};

/// Whatever the requests make of a game, it must be possible to store it and bring it back.
pub(crate) fn fuzz(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let _ = super::progress::parse(&text);
    fuzz_game(&text, "xiangqi", json!({ "players": [{ "kind": "host" }, { "kind": "guest" }] }));
    fuzz_game(&text, "checkers", json!({ "players": ["host", "guest"] }));
}

fn fuzz_game(text: &str, name: &str, usual: Value) {
    let lobby = Lobby::open(games(Default::default()), None, drop);
    let game = lobby.game(name).expect("the game is offered");
    if let Ok(opened) = game.open(text.as_bytes(), 0) {
        opened.view(Seats::default(), None);
    }
    let requests: Vec<Value> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let file: String = text.split_inclusive('\n').take(2).collect();
    let stored = Stored::parse(&file).ok().filter(|stored| stored.game == name);
    let room = match stored.and_then(|stored| lobby.restore("room", stored).ok()) {
        Some(room) => std::sync::Arc::new(room.into()),
        None => {
            let table = game.create(requests.first().unwrap_or(&usual)).or_else(|_| game.create(&usual));
            let ticket = table.and_then(|table| lobby.add(game, table, [127, 0, 0, 1].into())).expect("a room opens");
            lobby.room(ticket["room"].as_str().unwrap_or_default()).expect("the room is open")
        }
    };
    let mut room = lock(&room);
    room.view(Seats::default(), None);
    for request in &requests {
        // Actions ignore unknown fields, so this one can say who asks. Without it, one person holds every seat.
        let held: Seats = (0..room.table.guests().len())
            .filter(|&seat| request["seat"].as_u64().is_none_or(|own| own == seat as u64))
            .collect();
        let _ = (game.ask(request), room.table.ask(held, request), room.act(held, request));
        room.view(held, request["ply"].as_u64().map(|ply| ply as usize));
    }
    room.summary(true);
    game.restore(&room.table.save()).expect("a saved game is restored");
}
