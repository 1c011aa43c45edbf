//! Work on many positions or games at once: batch analysis, game review, rulings, making books and tables, and converting records.

#[cfg(feature = "cli")]
pub(crate) mod batch;
#[cfg(feature = "cli")]
pub(crate) mod books;
#[cfg(feature = "cli")]
pub(crate) mod convert;
#[cfg(feature = "cli")]
mod engines;
pub(crate) mod review;
#[cfg(feature = "cli")]
pub(crate) mod rulings;
mod score_text;
#[cfg(feature = "cli")]
pub(crate) mod tables;

#[cfg(feature = "cli")]
pub(crate) use engines::EngineConfig;
