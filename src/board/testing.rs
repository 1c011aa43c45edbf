//! Random positions for the property tests of every module.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Move, Position};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..ProptestConfig::default() }
}

/// The moves of a random game from the start, of up to `plies` plies.
pub(crate) fn random_game(plies: usize) -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(any::<prop::sample::Index>(), 0..=plies).prop_map(|choices| {
        let mut position = Position::start();
        let moves = choices.iter().map_while(|choice| {
            let legal = position.legal_list();
            let mv = *legal.get(choice.index(legal.len().max(1)))?;
            position.make(mv);
            Some(mv)
        });
        moves.collect()
    })
}

/// Where a random game got to, from the opening to a thin ending.
pub(crate) fn random_position() -> impl Strategy<Value = Position> {
    random_game(300).prop_map(|moves| {
        let mut position = Position::start();
        for mv in moves {
            position.make(mv);
        }
        position
    })
}
