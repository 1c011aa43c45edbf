//! What a model must offer to be fitted.

use rand::Rng;

use super::data::ScoredGame;
use super::optimiser::Sharing;
use super::samples::Slice;

/// Weights in floating point, or their gradients.
pub(super) trait Learner: Clone + Send + Sync {
    type Sample: Send + Sync;
    type Scratch;

    /// Adds the samples in a slice of a game.
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, samples: &mut Vec<Self::Sample>);

    fn scratch(&self) -> Self::Scratch;

    fn error(&self, sample: &Self::Sample, scratch: &mut Self::Scratch) -> f32;

    /// Adds the gradient of the error to `gradient`, and returns the error.
    fn backward(&self, sample: &Self::Sample, scratch: &mut Self::Scratch, gradient: &mut Self) -> f32;

    /// Every table, as plain numbers.
    fn tables(&mut self) -> Vec<&mut [f32]>;

    /// How the rows of each table are alike, in the same order.
    fn sharing() -> Vec<Sharing>;
}
