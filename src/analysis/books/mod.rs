//! Making opening books from games and from other books, and showing them in other forms.

mod build;
mod export;
mod listing;
mod merge;
mod output;

pub(crate) use build::{Check, Recipe, build};
pub(crate) use export::{to_obk, to_records};
pub(crate) use listing::{rows, table};
pub(crate) use merge::merge;
pub(crate) use output::{OWN, write};
