//! The server's engines, and the rules that they and the games keep to.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::Engine;
use crate::play::lock::lock;
use crate::play::refusal::Refusal;
use crate::rules::Rules;
use crate::search::Skill;
use crate::tablebase::Tablebase;

/// What a move may cost beside its search, on a busy machine.
const OVERHEAD: Duration = Duration::from_millis(100);
const MOST_SPARE: usize = 2;

#[derive(Clone)]
pub(super) struct Engines {
    pub(super) rules: Rules,
    pub(super) tablebase: Option<Tablebase>,
    /// Those between tasks. The last used is used first, so that its TT serves the next search of the same game.
    spares: Arc<Mutex<Vec<Engine>>>,
}

impl Engines {
    pub(super) fn new(rules: Rules, tablebase: Option<Tablebase>) -> Engines {
        Engines { rules, tablebase, spares: Arc::default() }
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
        engine.set_tablebase(self.tablebase.clone());
        let result = work(&mut engine);
        self.tablebase.as_ref().and_then(Tablebase::take_trouble).inspect(|trouble| log::error!("{trouble}"));
        let mut spares = lock(&self.spares);
        if skill.is_none() && spares.len() < MOST_SPARE {
            spares.push(engine);
        }
        Ok(result)
    }
}
