//! Engines that work side by side.

use crate::engine::{Engine, EngineError};
use crate::rules::{Game, Rules};
use crate::runs::{Analyst, OtherEngine};
use crate::search::{Info, Limits};
use crate::tablebase::Tablebase;

/// How many engines work side by side, and what each is given.
#[derive(Clone)]
pub(crate) struct EngineConfig {
    pub(crate) jobs: usize,
    pub(crate) threads: usize,
    pub(crate) hash: usize,
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
    pub(crate) other: Option<OtherEngine>,
}

/// Hanxin, and any other engine that thinks in its place.
pub(super) struct Thinker {
    pub(super) engine: Engine,
    pub(super) other: Option<Box<dyn Analyst>>,
}

impl Thinker {
    /// Only another engine can fail.
    pub(super) fn search(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Info>, String> {
        match &mut self.other {
            Some(other) => other.search(game, limits),
            None => Ok(self.engine.search(game, limits)),
        }
    }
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

    pub(super) fn thinkers(&self) -> Result<Vec<Thinker>, EngineError> {
        let own =
            if self.other.is_some() { EngineConfig { hash: 1, threads: 1, ..self.clone() } } else { self.clone() };
        let thinker = |engine| Thinker { engine, other: self.other.as_ref().map(|other| (other.analyst)()) };
        Ok(own.start()?.into_iter().map(thinker).collect())
    }
}
