//! Iterative deepening over a principal variation search (PVS), with Lazy SMP and a mate solver.
//!
//! Start at `node/mod.rs`, which is one node from top to bottom. The margins are in `formulas.rs` and `params.rs`.

mod best_first;
mod contempt;
mod control;
mod deepening;
mod fade;
mod formulas;
mod helpers;
mod history;
mod lazy_smp;
mod limits;
mod mate;
mod move_picker;
mod node;
mod params;
mod part_history;
mod probing;
mod pruning;
mod quiescence;
mod ranking;
mod report;
mod reporter;
mod root;
mod root_move;
mod ruling;
mod score;
mod shared;
mod shortlist;
mod skill;
mod stack;
mod static_eval;
#[cfg(test)]
mod tests;
mod thread_data;
mod time_management;
mod tt;
mod tt_probe;
#[cfg(feature = "tune")]
mod tuning;
mod votes;
mod wdl;
mod worker;

pub use control::Control;
pub use limits::{Clock, Limits};
pub use mate::Solution;
pub use report::{Bound, Info};
pub use score::Score;

#[cfg(feature = "cli")]
pub(crate) use fade::Fade;
pub(crate) use helpers::{Helper, STACK_BYTES};
pub(crate) use lazy_smp::search;
pub(crate) use mate::Solver;
#[cfg(feature = "cli")]
pub(crate) use mate::{Soundness, Verification};
pub(crate) use pruning::Pruning;
pub(crate) use shared::Settings;
pub(crate) use skill::Skill;
pub(crate) use thread_data::ThreadData;
pub(crate) use tt::TranspositionTable;
#[cfg(feature = "tune")]
pub(crate) use tuning::Tunable;
