//! Making networks: self-play, the file that keeps its games, and fitting a network to them.

mod data;
mod fit;
mod model;
mod optimiser;
mod samples;
mod selfplay;
mod starts;
#[cfg(test)]
mod tests;

pub(crate) use data::{DataWriter, Dataset};
pub(crate) use fit::{FitSettings, Progress, fit};
pub(crate) use selfplay::{Player, SelfPlaySettings};
pub(crate) use starts::Opening;
