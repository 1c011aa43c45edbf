//! What results say about strength. Nothing here knows of engines or games.

mod elo;
mod sprt;

pub(super) use elo::Pentanomial;
pub(crate) use sprt::{Hypothesis, Sprt};
