//! The network: a position's static score and a guide to its moves, with their accumulators and vector kernels.
//!
//! Each side sees the pieces and the threats to them through the same weights, into `width` neurons. Their squared,
//! clipped values go through one of 16 output layers, chosen by the two sides' attacking force. A linear piece-square
//! term is added.

mod accumulator;
mod endings;
mod file;
mod guide;
mod inputs;
mod kernels;
mod network;
#[cfg(test)]
mod tests;
mod vectors;

pub use file::NetworkError;

pub(crate) use accumulator::Accumulators;
pub(crate) use endings::discount_draws;
pub(crate) use guide::{ARRIVALS, DEPARTURES, GUIDE_ONE, GUIDE_ROWS, Guide, Hunch, LAST_MOVES};
pub(crate) use inputs::{INPUTS, SITUATIONS, Situations};
pub(crate) use network::{
    ACTIVATION_ONE, BUCKETS, Block, LANES, LARGEST_OUTPUT_WEIGHT, LARGEST_SCORE, LOGIT, Network, OUTPUT_ONE, WIDEST,
    bucket,
};
