//! Xiangqi at a table of the server.

mod actions;
mod clocks;
mod endgames;
mod engines;
mod files;
mod messages;
mod queries;
mod scoresheet;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod thinking;
mod view;

use serde::Deserialize;
use serde_json::{Value, json};

use self::engines::Engines;
use self::state::XiangqiState;
use super::game::{Game, GameState};
use super::refusal::{Refusal, parse};
use crate::board::Setup;
use crate::rules::Rules;
use crate::search::Skill;
use crate::tablebase::Tablebase;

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
    pub(super) fn new(rules: Rules, tablebase: Option<Tablebase>) -> Xiangqi {
        Xiangqi(Engines::new(rules, tablebase))
    }
}

impl Game for Xiangqi {
    fn name(&self) -> &'static str {
        "xiangqi"
    }

    fn create(&self, setup: &Value) -> Result<Box<dyn GameState>, Refusal> {
        Ok(Box::new(XiangqiState::new(self.0.clone(), parse(setup)?)?))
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

    fn ask(&self, query: &Value) -> Result<Value, Refusal> {
        Ok(match parse(query)? {
            Query::Catalogue => json!({
                "levels": Skill::FULL,
                "rules": self.0.rules.set.to_string(),
                "endgames": endgames::ALL,
                "start": view::pieces(&Setup::start()),
            }),
            Query::Check { fen } => {
                let setup: Setup = fen.parse().map_err(|error| messages::bad_fen(&error))?;
                let problem = setup.validate().err().map(|error| messages::bad_setup(&error));
                json!({ "pieces": view::pieces(&setup), "side": setup.side_to_move as usize, "problem": problem })
            }
        })
    }
}
