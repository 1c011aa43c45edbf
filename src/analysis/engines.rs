//! Engines that work side by side.

use crate::engine::{Engine, EngineError};
use crate::rules::Rules;
use crate::tablebase::Tablebase;

/// How many engines work side by side, and what each is given.
#[derive(Clone)]
pub(crate) struct EngineConfig {
    pub(crate) jobs: usize,
    pub(crate) threads: usize,
    pub(crate) hash: usize,
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
}

impl EngineConfig {
    pub(super) fn start(&self) -> Result<Vec<Engine>, EngineError> {
        let engine = |_| {
            let mut engine = Engine::with_hash(self.hash)?;
            engine.set_threads(self.threads)?;
            engine.set_rules(self.rules);
            engine.set_tablebase(self.tablebase.clone());
            Ok(engine)
        };
        (0..self.jobs).map(engine).collect()
    }
}
