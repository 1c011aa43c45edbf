//! Random seeds.

use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::clock::Instant;

/// A seed that differs from call to call. The time is mixed in for WebAssembly, where the hasher's keys are fixed.
pub(crate) fn seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

pub(crate) fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed())
}

/// Bytes that nobody can guess.
#[cfg(feature = "cli")]
pub(crate) fn fill_secret(bytes: &mut [u8]) -> anyhow::Result<()> {
    Ok(rand::TryRng::try_fill_bytes(&mut rand::rngs::SysRng, bytes)?)
}
