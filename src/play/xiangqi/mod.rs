//! Xiangqi at a table of the server.

mod actions;
mod clocks;
mod endgames;
mod files;
mod messages;
mod questions;
mod setup;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod thinking;
mod view;

use serde::Deserialize;
use serde_json::{Value, json};

use self::table::XiangqiTable;
use self::thinking::Engines;
use super::refusal::{Refusal, parse};
use super::table::{Game, Table};
use crate::board::Setup;
use crate::rules::Rules;
use crate::search::Skill;

#[derive(Clone)]
pub(super) struct Xiangqi {
    rules: Rules,
    engines: Engines,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Question {
    /// What there is to choose from.
    Catalogue,
    /// Reads a FEN for the editor, and says what is wrong with its position.
    Check { fen: String },
}

impl Xiangqi {
    pub(super) fn new(rules: Rules) -> Xiangqi {
        Xiangqi { rules, engines: Engines::default() }
    }
}

impl Game for Xiangqi {
    fn name(&self) -> &'static str {
        "xiangqi"
    }

    fn create(&self, setup: &Value) -> Result<Box<dyn Table>, Refusal> {
        Ok(Box::new(XiangqiTable::new(self.clone(), parse(setup)?)?))
    }

    fn restore(&self, saved: &Value) -> Result<Box<dyn Table>, Refusal> {
        Ok(Box::new(XiangqiTable::restore(self.clone(), parse(saved)?)?))
    }

    fn list(&self, file: &[u8]) -> Result<Value, Refusal> {
        files::list(file)
    }

    fn open(&self, file: &[u8], index: usize) -> Result<Box<dyn Table>, Refusal> {
        Ok(Box::new(XiangqiTable::study(self.clone(), files::read(file, index)?.into_record())))
    }

    fn ask(&self, question: &Value) -> Result<Value, Refusal> {
        Ok(match parse(question)? {
            Question::Catalogue => json!({
                "levels": Skill::FULL,
                "endgames": endgames::ALL,
                "start": view::pieces(&Setup::start()),
            }),
            Question::Check { fen } => {
                let setup: Setup = fen.parse().map_err(|error| messages::bad_fen(&error))?;
                let problem = setup.validate().err().map(|error| messages::bad_setup(&error));
                json!({ "pieces": view::pieces(&setup), "side": setup.side as usize, "problem": problem })
            }
        })
    }
}
