//! Finding the best move: iterative deepening of an alpha-beta search, on threads that share one table.

mod chances;
mod clock;
mod control;
mod deepening;
mod estimate;
mod frame;
mod limits;
mod lookup;
mod mate;
mod memory;
mod node;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod report;
mod root;
mod score;
mod shared;
mod shortlist;
mod skill;
mod statistics;
mod table;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(feature = "tune")]
mod tuning;
mod worker;

pub use control::Control;
pub use limits::{Clock, Limits};
pub use report::{Bound, Info};
pub use score::Score;

pub(crate) use mate::{Solution, Solver};
pub(crate) use memory::Memory;
pub(crate) use pruning::Pruning;
pub(crate) use shared::Settings;
pub(crate) use skill::Skill;
pub(crate) use table::Table;
pub(crate) use threads::search;
#[cfg(feature = "tune")]
pub(crate) use tuning::Tunable;
