//! Game files that a user opens.

use serde_json::{Value, json};

use super::messages::outcome_number;
use crate::board::Position;
use crate::play::refusal::Refusal;
use crate::records::{Entry, ReadError, Reader};
use crate::rules::Game;

const MOST_LISTED: usize = 50_000;

fn placed(error: &ReadError) -> String {
    if error.line() == 0 { error.cause().to_owned() } else { format!("{}: {}", error.line(), error.cause()) }
}

fn no_game() -> Refusal {
    Refusal::rule("noGame", "no game was found")
}

pub(super) fn start_of_puzzle(entry: &Entry) -> Game {
    entry.record().game_to(entry.plies_before_solution())
}

/// A line for each game, and for each that cannot be read the reason.
pub(super) fn list(file: &[u8]) -> Result<Value, Refusal> {
    let mut reader = Reader::from_bytes(file);
    let games = reader.by_ref().take(MOST_LISTED).map(|entry| match entry {
        Err(error) => json!({ "error": placed(&error) }),
        Ok(entry) => {
            let record = entry.record();
            let details = ["Title", "Event", "Round", "Date"].map(|name| record.tag(name));
            let details =
                details.into_iter().chain([entry.id()]).flatten().filter(|text| text.contains(char::is_alphanumeric));
            json!({
                "names": (["Red", "Black"].map(|name| record.tag(name))),
                "details": details.collect::<Vec<_>>(),
                "outcome": record.result().map(outcome_number),
                "fen": Some(start_of_puzzle(&entry).position()).filter(|&start| *start != Position::start()).map(ToString::to_string),
                "plies": record.moves().count(),
                "flaws": entry.flaws().iter().map(placed).collect::<Vec<_>>(),
            })
        }
    });
    let games: Vec<Value> = games.collect();
    if games.is_empty() { Err(no_game()) } else { Ok(json!({ "games": games, "hasMore": reader.next().is_some() })) }
}

pub(super) fn read(file: &[u8], index: usize) -> Result<Entry, Refusal> {
    Reader::from_bytes(file).nth(index).ok_or_else(no_game)?.map_err(|error| Refusal::rule("badRecord", error.cause()))
}
