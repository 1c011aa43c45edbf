//! What results say about strength. Nothing here knows of engines or games.

mod elo;
mod sprt;

pub(crate) use elo::{Elo, Pentanomial};
pub(crate) use sprt::{Hypothesis, Sprt};
