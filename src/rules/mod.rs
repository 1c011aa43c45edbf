//! A game's history and its verdict: mate, repetition, the move limit and dead material.
//!
//! The search, self-play, the book and matches all rule through this module. `docs/rules.md` gives the rules.
//!
//! Each move of a `window` gets its `class`, from which `asian`, `computer` or `mainland` finds each side's `offence`.
//! The `referee` compares the two.

mod asian;
mod class;
mod computer;
mod conduct;
#[cfg(feature = "cli")]
mod explanation;
mod game;
mod history;
mod line;
mod mainland;
#[cfg(test)]
mod mainland_tests;
mod material;
mod offence;
mod referee;
mod settings;
#[cfg(test)]
mod tests;
mod verdict;
mod window;

pub use game::Game;
pub use line::LineError;
pub use settings::{ParseRuleSetError, RuleSet, Rules};
pub use verdict::{Conduct, Outcome, Reason, Verdict};

#[cfg(feature = "cli")]
pub(crate) use class::Kind;
#[cfg(feature = "cli")]
pub(crate) use explanation::{Explained, Explanation, Ground};
pub(crate) use history::{History, Recurrence};
pub(crate) use material::is_dead;
pub(crate) use referee::Referee;
