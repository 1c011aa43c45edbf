//! Endgame tables of the distance to mate (DTM): their index, their files, probing them and building them.
//!
//! A table holds one `Material` for either colour. `docs/tablebases.md` has the file format.

#[cfg(feature = "cli")]
pub(crate) mod build;
mod cache;
mod error;
mod file;
mod group;
mod horizon;
mod index;
mod line;
mod material;
mod set;
mod value;
#[cfg(feature = "cli")]
mod write;

pub use error::TablebaseError;
pub use line::Probe;
pub use set::Tablebase;

#[cfg(feature = "cli")]
pub(crate) use file::TableFile;
#[cfg(fuzzing)]
pub(crate) use file::fuzz;
#[cfg(feature = "cli")]
pub(crate) use material::Material;
pub(crate) use {horizon::Horizon, value::Value};
