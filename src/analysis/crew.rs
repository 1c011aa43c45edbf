//! Engines whose answers do not depend on what they were asked before.

use crate::engine::{Engine, EngineError};
use crate::rules::Rules;
use crate::search::Limits;

/// More nodes than one thread visits in a millisecond.
const NODES_PER_MILLISECOND: u64 = 4_000;

/// How many engines work side by side, and what each is given.
#[derive(Clone, Copy)]
pub(crate) struct Crew {
    pub(crate) jobs: usize,
    pub(crate) threads: usize,
    pub(crate) hash: usize,
    pub(crate) rules: Rules,
}

impl Crew {
    pub(super) fn engines(self) -> Result<Vec<Engine>, EngineError> {
        let engine = |_| {
            let mut engine = Engine::with_hash(self.hash)?;
            engine.set_threads(self.threads)?;
            engine.set_rules(self.rules);
            Ok(engine)
        };
        (0..self.jobs).map(engine).collect()
    }

    /// Makes an engine forget, without taking longer to clear its table than a short timed search would take.
    pub(super) fn refresh(self, engine: &mut Engine, limits: &Limits) {
        let pace = NODES_PER_MILLISECOND * self.threads as u64;
        let by_time = limits.move_time.map(|time| (time.as_millis() as u64).saturating_mul(pace));
        engine.start_afresh(&Limits { nodes: limits.nodes.or(by_time), ..limits.clone() });
    }
}
