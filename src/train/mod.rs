//! Making networks: self-play, the file that keeps its games, and fitting a network to them.

mod data;
mod fit;
mod guide;
mod lanes;
mod learner;
mod model;
mod optimiser;
mod passes;
mod samples;
mod selfplay;
mod starts;
#[cfg(test)]
mod tests;
#[cfg(feature = "tune")]
mod tuner;

pub(crate) use data::{DataWriter, Dataset};
pub(crate) use fit::{FitSettings, Part, fit};
pub(crate) use passes::{Pass, Schedule};
pub(crate) use selfplay::{Player, SelfPlaySettings};
pub(crate) use starts::Opening;
#[cfg(feature = "tune")]
pub(crate) use tuner::Tuner;

#[cfg(fuzzing)]
pub(crate) fn fuzz(bytes: &[u8]) {
    use rand::SeedableRng;
    let _ = data::scan(bytes, 0, drop);
    if let Some(game) = data::ScoredGame::from_body(bytes) {
        samples::extract(
            &game,
            samples::Slice::WHOLE,
            0.8,
            &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1),
            &mut Vec::new(),
        );
    }
}
