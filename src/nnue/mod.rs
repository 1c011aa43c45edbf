//! The NNUE, which gives a position's static score, and the policy network, which ranks its quiet moves.
//!
//! Each side sees the pieces and the threats to them through one feature transformer, whose sums are clipped and
//! squared (SCReLU). They reach the score through two hidden layers and a skip connection, both chosen by the two sides'
//! attacking force. A linear piece-square term is added.

mod accumulator;
mod endings;
mod features;
mod file;
mod kernels;
mod network;
mod policy;
pub(crate) mod shape;
mod simd;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod untrained;
#[cfg(feature = "cli")]
mod write;

pub use file::NetworkError;

pub(crate) use accumulator::Accumulators;
pub(crate) use endings::discount_draws;
pub(crate) use network::{LARGEST_SCORE, Network};
pub(crate) use policy::POLICY_SCALE;
// The trainer's share.
#[cfg(feature = "cli")]
pub(crate) use {
    features::{INPUTS, MIRRORED_INPUTS, SITUATIONS, ThreatFeatures},
    network::{HiddenLayers, INPUT_ROWS},
    policy::{ARRIVALS, DEPARTURES, LAST_MOVES, POLICY_ROWS, Policy},
};
