//! Converting game records from any format that is read to one that is written, and searching among them.

mod date;
mod duplicates;
mod filter;
mod folder;
mod run;
mod target;

pub(crate) use date::Dates;
pub(crate) use duplicates::Duplicates;
pub(crate) use filter::Filter;
pub(crate) use run::Conversion;
pub(crate) use target::{Picture, Target};
