//! Writing records and diagrams.

mod armies;
mod dhtmlxq;
#[cfg(feature = "cli")]
mod file;
mod pgn;
mod svg;
mod xqf;

#[cfg(feature = "cli")]
pub(crate) use file::{GameFormat, Style, Written};
pub use svg::Diagram;
