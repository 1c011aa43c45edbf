//! Classing a move of a repetition: as a check (将), a mate threat (杀), a chase (捉) or idle (闲).
//!
//! The Asian and the computer rules look only at `direct` captures. The mainland's ask what could be won by force.

mod balance;
mod cache;
mod classing;
mod direct;
mod forcing;
mod hunt;
mod kind;
mod line;
mod trial;

pub(super) use cache::Cache;
pub(super) use direct::attackers;
pub(crate) use kind::{Class, Kind};
pub(crate) use line::Line;
