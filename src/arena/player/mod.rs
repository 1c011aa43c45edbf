//! An outside engine as a player: how it is described, started, spoken to and ended.

mod dialect;
mod entrant;
mod handshake;
mod named;
mod output;
mod process;
mod seat;
mod spec;

pub(crate) use entrant::Entrant;
pub(crate) use spec::Spec;

pub(super) use dialect::Turn;
#[cfg(fuzzing)]
pub(super) use output::Listener;
pub(super) use output::{Assessment, Score};
pub(super) use seat::{Choice, Play, Player};
