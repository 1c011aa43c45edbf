//! Work on many positions or games at once: batch analysis, game review, rulings, puzzles, making books and tables, and
//! converting records.

#[cfg(feature = "cli")]
mod at;
#[cfg(feature = "cli")]
pub(crate) mod batch;
#[cfg(feature = "cli")]
pub(crate) mod books;
#[cfg(feature = "cli")]
pub(crate) mod cells;
#[cfg(feature = "cli")]
pub(crate) mod convert;
#[cfg(feature = "cli")]
mod engines;
#[cfg(feature = "cli")]
mod losses;
#[cfg(feature = "cli")]
mod names;
#[cfg(feature = "cli")]
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod rulings;
pub(crate) mod score_text;
#[cfg(feature = "cli")]
pub(crate) mod tables;

#[cfg(feature = "cli")]
pub(crate) use {at::At, engines::EngineConfig};
