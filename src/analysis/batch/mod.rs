//! One task set for every position of an input, with the answers streamed in order. `docs/analysis.md` has the fields.

mod columns;
mod counts;
mod layout;
mod mates;
mod merge;
mod query;
mod queue;
mod resume;
mod row;
mod run;
mod settings;
mod task;

pub(crate) use layout::Format;
#[cfg(fuzzing)]
pub(crate) use merge::fuzz;
pub(crate) use merge::merge;
pub(crate) use run::{Batch, Work};
pub(crate) use task::{Goal, Task};
