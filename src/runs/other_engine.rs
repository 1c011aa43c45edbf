//! Another program that does a run's thinking. `arena` knows how to speak to one, and `analysis` what to ask.

use std::sync::Arc;
use std::time::Duration;

use crate::rules::Game;
use crate::search::{Control, Info, Limits};

#[derive(Clone)]
pub(crate) struct OtherEngine {
    pub(crate) name: String,
    /// All that decides its answers, on one line.
    pub(crate) identity: String,
    /// Each has a process of its own, once it is asked something.
    pub(crate) analyst: Arc<dyn Fn() -> Box<dyn Analyst> + Send + Sync>,
}

pub(crate) trait Analyst: Send {
    fn new_game(&mut self);
    /// As `Engine::search`, within the limits that it was given at the start. Of `moves`, only `only` and `banned` count.
    fn search(&mut self, game: &Game, moves: &Limits) -> Result<Vec<Info>, String>;
    /// The same for somebody who waits at a board.
    fn think(&mut self, game: &Game, moves: &Limits, thought: Thought) -> Result<Vec<Info>, String>;
}

#[derive(Clone, Copy)]
pub(crate) struct Thought<'a> {
    pub(crate) time: Duration,
    /// How many lines to analyse. With none it plays a move, and limits in its own settings come before `time`.
    pub(crate) lines: Option<usize>,
    pub(crate) control: &'a Control,
}
