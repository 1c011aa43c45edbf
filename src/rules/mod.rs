//! A game's history and its verdict: mate, repetition, the move limit and dead material.
//!
//! The search, self-play, the book and matches all rule through this module. `docs/rules.md` gives the rules.

mod chase;
mod game;
mod history;
mod line;
mod material;
mod repetition;
mod settings;
#[cfg(test)]
mod tests;
mod verdict;

pub use game::Game;
pub use line::LineError;
pub use settings::{ParseRuleSetError, RuleSet, Rules};
pub use verdict::{Conduct, Outcome, Reason, Verdict};

pub(crate) use history::History;
pub(crate) use material::is_dead;
pub(crate) use repetition::repetition_outcome;
