//! Chinese checkers at a table of the server.

mod actions;
mod file;
mod state;
mod view;

use serde::Deserialize;
use serde_json::{Value, json};

use self::state::CheckersState;
use super::game::{Game, GameState};
use super::refusal::{Refusal, parse};
use crate::checkers::{self, Level, Position, Record, Seating};

pub(super) struct Checkers;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    /// Clockwise, each as a game file writes it.
    players: Vec<String>,
    position: Option<String>,
    #[serde(default)]
    names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Query {
    /// What there is to choose from.
    Catalogue,
}

impl Game for Checkers {
    fn name(&self) -> &'static str {
        "checkers"
    }

    fn create(&self, setup: &Value) -> Result<Box<dyn GameState>, Refusal> {
        let Terms { players, position, names } = parse(setup)?;
        let start = position.map_or_else(|| Seating::of(players.len()).map(Position::start), |text| text.parse());
        let mut record = Record::new(checkers::Game::new(start.map_err(Refusal::malformed)?));
        if players.len() != record.game.start().colors().count() {
            return Err(Refusal::malformed("the position is for another number of players"));
        }
        for (color, player) in record.game.start().colors().zip(players) {
            record.occupants[color as usize].player = player.parse().map_err(Refusal::malformed)?;
        }
        for (color, name) in record.game.start().colors().zip(names) {
            record.occupants[color as usize].rename(&name).map_err(Refusal::malformed)?;
        }
        Ok(Box::new(CheckersState::new(record)?))
    }

    fn restore(&self, saved: &Value) -> Result<Box<dyn GameState>, Refusal> {
        Ok(Box::new(CheckersState::restore(parse(saved)?)?))
    }

    fn list(&self, file: &[u8]) -> Result<Value, Refusal> {
        Ok(json!({ "games": [{ "plies": file::read(file)?.1 }], "hasMore": false }))
    }

    fn open(&self, file: &[u8], index: usize) -> Result<Box<dyn GameState>, Refusal> {
        if index > 0 {
            return Err(Refusal::rule("noGame", "a file holds one game"));
        }
        let (record, ply) = file::read(file)?;
        Ok(Box::new(CheckersState::at(record, ply)?))
    }

    fn ask(&self, query: &Value) -> Result<Value, Refusal> {
        let Query::Catalogue = parse(query)?;
        let seatings =
            Seating::ALL.map(|seating| Vec::from_iter(Position::start(seating).colors().map(|own| own.name())));
        Ok(json!({ "levels": Level::TOP.number(), "seatings": seatings }))
    }
}
