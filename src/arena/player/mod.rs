//! An outside engine as a player: how it is described, started, spoken to and ended.

mod analyst;
mod dialect;
mod entrant;
mod go;
mod handshake;
mod named;
mod output;
mod process;
mod program;
mod score;
mod seat;
mod spec;
mod tryout;

pub(crate) use analyst::Brief;
pub(crate) use entrant::Entrant;
pub(crate) use spec::Spec;

pub(super) use go::Turn;
pub(super) use output::Assessment;
#[cfg(fuzzing)]
pub(super) use output::Listener;
pub(super) use score::Score;
pub(super) use seat::{Choice, Play, Player};
