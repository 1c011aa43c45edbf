//! What a model must offer to be fitted.

use rand::Rng;

use super::data::{ScoredGame, Slice};
use super::optimiser::{Optimiser, Step};

pub(super) const BATCH: usize = 16_384;

/// A network in training, with its optimisers. It works on the threads of the present `rayon` pool, and its results do
/// not depend on how many there are.
pub(super) trait Learner: Send + Sync {
    type Sample: Copy + Send + Sync;

    /// Adds the samples in a slice of a game, which was read for that slice.
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, samples: &mut Vec<Self::Sample>);

    /// The sum of the samples' losses.
    fn loss(&self, samples: &[Self::Sample]) -> f64;

    /// Takes a step against the gradient of a batch's loss, and returns that loss. It may reorder the batch.
    fn learn(&mut self, batch: &mut [Self::Sample], step: Step) -> f64;

    fn optimisers(&mut self) -> Vec<&mut Optimiser>;

    /// Takes up the optimisers' weights, once a checkpoint has been read into them.
    fn refresh(&mut self);
}
