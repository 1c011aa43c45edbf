//! The mate solver: a proof-number search for mates by checks, with the main search behind it for the rest.

mod allowance;
mod hunt;
mod proofs;
mod prover;
mod solution;
mod solver;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod verify;

pub(super) use hunt::MateHunt;
pub use solution::Solution;
pub(crate) use solver::Solver;
#[cfg(feature = "cli")]
pub(crate) use verify::{Soundness, Verification};
