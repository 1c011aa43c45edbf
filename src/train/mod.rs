//! Making networks: self-play, the file that keeps its games, fitting a network to them, and the run that does both.

mod adjudication;
mod data;
mod duel;
mod factoriser;
mod fit;
mod lanes;
mod learner;
mod mix;
mod optimiser;
mod passes;
mod player;
mod policy;
pub(crate) mod run;
mod samples;
pub(crate) mod selfplay;
mod starts;
#[cfg(test)]
mod tests;
mod tree;
#[cfg(feature = "tune")]
mod tuner;
mod value;

pub(crate) use data::{DataWriter, Dataset};
pub(crate) use fit::{FitSettings, Part, fit};
pub(crate) use mix::{Mix, NodeMix};
pub(crate) use passes::{Pass, Schedule};
pub(crate) use player::SelfPlaySettings;
pub(crate) use starts::Opening;
#[cfg(feature = "tune")]
pub(crate) use tuner::Tuner;

#[cfg(fuzzing)]
pub(crate) fn fuzz(bytes: &[u8]) {
    use rand::SeedableRng;
    run::fuzz(bytes);
    if let Ok(mix) = String::from_utf8_lossy(bytes).parse::<NodeMix>() {
        assert_eq!(mix.to_string().parse(), Ok(mix));
    }
    let _ = data::scan(bytes, 0, drop);
    if let Some(game) = data::ScoredGame::from_body(bytes, data::Slice::WHOLE) {
        samples::extract(
            &game,
            data::Slice::WHOLE,
            0.8,
            &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1),
            &mut Vec::new(),
        );
    }
}
