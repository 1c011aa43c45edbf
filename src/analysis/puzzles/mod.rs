//! Finding positions with one clearly winning line in games, and writing them as puzzles.

mod finder;
mod puzzle;
mod run;
mod sheet;

pub(crate) use run::{Format, Hunt};
