//! The server's engines, and the rules that they and the games keep to.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::practice::OwnTables;
use crate::board::Position;
use crate::engine::Engine;
use crate::play::lock::lock;
use crate::play::refusal::Refusal;
use crate::rules::{Game, Rules};
use crate::runs::{Analyst, OtherEngine, Thought};
use crate::search::{Info, Limits, Skill};
use crate::tablebase::Tablebase;

/// What a move may cost beside its search, on a busy machine.
const OVERHEAD: Duration = Duration::from_millis(100);
const MOST_SPARE: usize = 2;

/// What the command line gives to every game.
#[derive(Default)]
pub(crate) struct Provisions {
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
    pub(crate) other: Option<OtherEngine>,
    /// Where the small tables that practice needs are kept.
    pub(crate) table_folder: Option<PathBuf>,
}

#[derive(Clone)]
pub(super) struct Engines {
    pub(super) rules: Rules,
    tablebase: Option<Tablebase>,
    /// The ending that is being practised, which gets tables even if the user has none.
    pub(super) ending: Option<Position>,
    own_tables: Arc<OwnTables>,
    other: Option<OtherEngine>,
    /// Those between tasks. The last used is used first, so that its TT serves the next search of the same game.
    spares: Arc<Mutex<Vec<Engine>>>,
    spare_others: Arc<Mutex<Vec<Box<dyn Analyst>>>>,
}

impl Engines {
    pub(super) fn new(Provisions { rules, tablebase, other, table_folder }: Provisions) -> Engines {
        let own_tables = Arc::new(OwnTables::new(table_folder));
        Engines {
            rules,
            tablebase,
            ending: None,
            own_tables,
            other,
            spares: Arc::default(),
            spare_others: Arc::default(),
        }
    }

    /// It may have to build them, which takes about a second.
    pub(super) fn tables(&self) -> Option<Tablebase> {
        let lacks = |ending: &&Position| self.tablebase.as_ref().is_none_or(|tables| tables.known(ending).is_none());
        let own = self.ending.as_ref().filter(lacks).map(|ending| self.own_tables.covering(ending));
        own.and_then(|own| own.inspect_err(|error| log::error!("{error:#}")).ok()).or_else(|| self.tablebase.clone())
    }

    pub(super) fn other(&self) -> Result<&OtherEngine, Refusal> {
        self.other.as_ref().ok_or_else(|| Refusal::rule("noOtherEngine", "the server was started without --engine"))
    }

    pub(super) fn ask_other(&self, game: &Game, moves: &Limits, thought: Thought) -> Result<Vec<Info>, Refusal> {
        let (other, spare) = (self.other()?, lock(&self.spare_others).pop());
        let mut analyst = spare.unwrap_or_else(|| (other.analyst)());
        let lines = analyst.think(game, moves, thought).map_err(Refusal::failure);
        let mut spares = lock(&self.spare_others);
        if spares.len() < MOST_SPARE {
            spares.push(analyst);
        }
        lines
    }

    pub(super) fn with_engine<T>(
        &self,
        skill: Option<Skill>,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, Refusal> {
        // A weak level must not profit by what stronger searches left in a table.
        let spare = if skill.is_none() { lock(&self.spares).pop() } else { None };
        let hash = if skill.is_none() { Engine::DEFAULT_HASH } else { 2 };
        let mut engine = spare.map_or_else(|| Engine::with_hash(hash), Ok).map_err(Refusal::failure)?;
        (engine.skill, engine.settings.overhead) = (skill, OVERHEAD);
        engine.set_rules(self.rules);
        engine.set_multipv(1);
        let tables = self.tables();
        engine.set_tablebase(tables.clone());
        let result = work(&mut engine);
        tables.as_ref().and_then(Tablebase::take_trouble).inspect(|trouble| log::error!("{trouble}"));
        let mut spares = lock(&self.spares);
        if skill.is_none() && spares.len() < MOST_SPARE {
            spares.push(engine);
        }
        Ok(result)
    }
}
