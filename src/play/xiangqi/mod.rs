//! Xiangqi at a table of the server.

mod actions;
mod clocks;
mod engines;
mod files;
mod free_moves;
mod messages;
mod notebooks;
mod practice;
mod queries;
mod saved;
mod scoresheet;
mod setup;
mod state;
mod study;
mod table;
#[cfg(test)]
mod tests;
mod thinking;
mod view;

use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use self::engines::Provisions;

use self::engines::Engines;
use self::setup::{Player, Terms};
use self::state::XiangqiState;
use super::game::{Game, GameState};
use super::refusal::{Refusal, parse};
use crate::board::Setup;
use crate::search::Skill;

pub(super) struct Xiangqi(Engines);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Query {
    /// What there is to choose from.
    Catalogue,
    /// Reads a FEN for the editor, and says what is wrong with its position.
    Check { fen: String },
}

impl Xiangqi {
    pub(super) fn new(provisions: Provisions) -> Xiangqi {
        Xiangqi(Engines::new(provisions))
    }
}

impl Game for Xiangqi {
    fn name(&self) -> &'static str {
        "xiangqi"
    }

    fn create(&self, setup: &Value) -> Result<Box<dyn GameState>, Refusal> {
        let terms: Terms = parse(setup)?;
        if terms.players.contains(&Player::Other) {
            self.0.other()?;
        }
        Ok(Box::new(XiangqiState::new(self.0.clone(), terms)?))
    }

    fn restore(&self, saved: &Value) -> Result<Box<dyn GameState>, Refusal> {
        Ok(Box::new(XiangqiState::restore(self.0.clone(), parse(saved)?)?))
    }

    fn list(&self, file: &[u8]) -> Result<Value, Refusal> {
        files::list(file)
    }

    fn open(&self, file: &[u8], index: usize) -> Result<Box<dyn GameState>, Refusal> {
        Ok(Box::new(XiangqiState::study(self.0.clone(), files::read(file, index)?.into_record())))
    }

    fn open_as_puzzle(&self, file: &[u8], index: usize) -> Result<Box<dyn GameState>, Refusal> {
        let terms = practice::puzzle_of(&files::read(file, index)?, &self.0)?;
        Ok(Box::new(XiangqiState::new(self.0.clone(), terms)?))
    }

    fn ask(&self, query: &Value) -> Result<Value, Refusal> {
        Ok(match parse(query)? {
            Query::Catalogue => json!({
                "levels": Skill::FULL,
                "rules": self.0.rules.set.to_string(),
                "ratings": [Skill::RATINGS.start(), Skill::RATINGS.end()],
                "engine": self.0.other().ok().map(|other| &other.name),
                "endgames": practice::ENDGAMES,
                "start": view::pieces(&Setup::start()),
            }),
            Query::Check { fen } => {
                let setup: Setup = fen.parse().map_err(|error| messages::bad_fen(&error))?;
                let problem = setup.validate().err().map(|error| messages::bad_setup(&error));
                let (side, warning) = (setup.side_to_move as usize, messages::doubled_pawns(&setup));
                json!({ "pieces": view::pieces(&setup), "side": side, "problem": problem, "warning": warning })
            }
        })
    }
}
