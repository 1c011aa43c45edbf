//! The replay buffer: the samples of the last generations, each learnt from a fixed number of times.
//!
//! A generation's samples are shuffled, and dealt out evenly over the generations that they stay for. So one game's
//! positions, which share their luck, seldom meet in a batch.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::SliceRandom;

pub(super) struct Replay<Sample> {
    /// The newest is first.
    generations: VecDeque<Vec<Sample>>,
    window: usize,
    uses: usize,
}

impl<Sample: Copy> Replay<Sample> {
    pub(super) fn new(window: usize, uses: usize) -> Replay<Sample> {
        Replay { generations: VecDeque::new(), window, uses }
    }

    pub(super) fn push(&mut self, mut samples: Vec<Sample>, rng: &mut impl Rng) {
        samples.shuffle(rng);
        samples.shrink_to_fit();
        self.generations.truncate(self.window - 1);
        self.generations.push_front(samples);
    }

    /// The samples whose turn it is, in `batches` even parts. Every other use of a sample goes through `vary`.
    pub(super) fn batch(&self, (batch, batches): (usize, usize), vary: impl Fn(Sample) -> Sample) -> Vec<Sample> {
        let mut drawn = Vec::new();
        for (age, samples) in self.generations.iter().enumerate() {
            let dealt = |batch: usize| (age * batches + batch) * self.uses * samples.len() / (self.window * batches);
            drawn.extend((dealt(batch)..dealt(batch + 1)).map(|turn| {
                let sample = samples[turn % samples.len()];
                if turn / samples.len() % 2 == 0 { sample } else { vary(sample) }
            }));
        }
        drawn
    }

    /// About how many samples have their turn.
    pub(super) fn due(&self) -> usize {
        self.generations.iter().map(Vec::len).sum::<usize>() * self.uses / self.window
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn each_sample_is_used_as_often_as_asked_and_then_dropped() {
        let (mut replay, mut rng) = (Replay::new(5, 4), rand_xoshiro::SplitMix64::seed_from_u64(1));
        let mut drawn = Vec::new();
        for generation in 0..9 {
            replay.push(if generation == 0 { (1..=37).collect() } else { vec![] }, &mut rng);
            let batches = 1 + generation % 3;
            (0..batches).for_each(|batch| drawn.extend(replay.batch((batch, batches), |sample: i32| -sample)));
        }
        drawn.sort();
        assert_eq!(drawn, Vec::from_iter((-37..=37).filter(|&sample| sample != 0).flat_map(|sample| [sample; 2])));
        assert_eq!(replay.due(), 0);
    }
}
