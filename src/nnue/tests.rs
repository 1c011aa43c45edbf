use std::assert_matches;
use std::sync::Arc;

use bytemuck::cast_slice_mut;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::shape::{BUCKETS, LANES, LARGEST_L1_WEIGHT};
use super::*;
use crate::board::testing::{random_game, random_position, seeded};
use crate::board::{Move, Placement, Position};
use crate::platform::cpu::{self, Cpu};

/// Weights of any size, so that clipping and wrapping both happen.
fn wild_network(seed: u64, blocks: usize, largest: i16) -> Arc<Network> {
    // An odd seed gives each neuron two sums.
    let columns = blocks << (seed % 2);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut network = Network {
        biases: bytemuck::zeroed_vec(columns),
        inputs: bytemuck::zeroed_vec(INPUT_ROWS * columns),
        skip: bytemuck::zeroed_vec(2 * BUCKETS * blocks),
        ..Network::untrained()
    };
    let Network { biases, inputs, skip, policy, .. } = &mut network;
    let tables: [&mut [i16]; 4] = [
        cast_slice_mut(biases),
        cast_slice_mut(&mut inputs[..INPUTS * columns]),
        cast_slice_mut(skip),
        cast_slice_mut(&mut policy.0[..]),
    ];
    tables.into_iter().flatten().for_each(|weight| *weight = rng.random_range(-largest..=largest));
    let mut hidden =
        HiddenLayers { l1: bytemuck::zeroed_vec(BUCKETS * blocks * LANES / 2), tails: bytemuck::zeroed_box() };
    // Small weights leave the hidden layers unclipped, and the largest test the kernels' headroom.
    let largest = (largest / 20).min(LARGEST_L1_WEIGHT) as i8;
    cast_slice_mut(&mut hidden.l1).fill_with(|| rng.random_range(-largest..=largest));
    cast_slice_mut(&mut hidden.tails[..]).fill_with(|| rng.random_range(-0.5..0.5_f32));
    Arc::new(Network { hidden: Some(hidden), ..network })
}

/// Scores every third position on the way out and every other on the way back, so that updates are put off.
fn check_line<C: Cpu>(cpu: C, network: &Arc<Network>, moves: &[Move]) {
    let portable = |position: &Position| network.evaluate_on(cpu::Portable, position);
    cpu.run(
        #[inline(always)]
        || {
            let mut position = Position::start();
            let mut accumulators = Accumulators::new(Arc::clone(network), moves.len());
            accumulators.reset();
            let mut undos = Vec::new();
            for (ply, &mv) in moves.iter().enumerate() {
                accumulators.push(&position, mv);
                undos.push(position.make(mv));
                if ply % 3 == 0 {
                    assert_eq!(accumulators.evaluate(cpu, &position), portable(&position), "{}", C::LEVEL);
                }
            }
            for (ply, (&mv, undo)) in moves.iter().zip(&undos).enumerate().rev() {
                accumulators.pop();
                position.unmake(mv, undo);
                if ply % 2 == 0 {
                    assert_eq!(accumulators.evaluate(cpu, &position), portable(&position), "{}", C::LEVEL);
                    let logit = accumulators.policy(position.side_to_move(), Placement::NONE).logit(cpu, &position, mv);
                    assert_eq!(logit, network.logit(&position, Placement::NONE, mv), "{}", C::LEVEL);
                }
            }
        },
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_instruction_set_updates_to_the_portable_score(moves in random_game(120), seed: u64, blocks in 1..4_usize) {
        for network in [Network::embedded(), wild_network(seed, blocks, 100), wild_network(seed, blocks, i16::MAX)] {
            check_line(cpu::Portable, &network, &moves);
            #[cfg(target_arch = "x86_64")]
            {
                cpu::Avx2::detect().inspect(|&cpu| check_line(cpu, &network, &moves));
                cpu::Avx512::detect().inspect(|&cpu| check_line(cpu, &network, &moves));
            }
            #[cfg(target_arch = "aarch64")]
            cpu::Neon::detect().inspect(|&cpu| check_line(cpu, &network, &moves));
        }
    }

    #[test]
    fn swapping_colours_keeps_the_score_and_the_logits(position in random_position(), seed: u64) {
        for network in [Network::embedded(), wild_network(seed, 1, 100)] {
            prop_assert_eq!(network.evaluate(&position), network.evaluate(&position.swapped()));
            for mv in position.legal_moves().into_iter().take(4) {
                let (last, flipped) = (Placement::NONE, Move::new(mv.from().flipped(), mv.to().flipped()));
                prop_assert_eq!(network.logit(&position, last, mv), network.logit(&position.swapped(), last, flipped));
            }
        }
    }
}

#[test]
fn a_network_survives_its_file() {
    for network in [1, 2].map(|seed| wild_network(seed, 3, 500)) {
        assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), *network);
    }
}

#[test]
fn a_network_of_each_format_is_written_back_as_it_was_read() {
    for file in [
        &include_bytes!("../../tests/fixtures/formats/v2.nnue")[..],
        include_bytes!("../../tests/fixtures/formats/v3.nnue"),
        include_bytes!("../../tests/fixtures/formats/v4.nnue"),
        include_bytes!("../../tests/fixtures/formats/v5.nnue"),
    ] {
        assert!(Network::from_bytes(file).unwrap().to_bytes() == file);
    }
}

#[test]
fn the_policy_would_save_a_chariot_from_a_pawn() {
    let position: Position = "rnbakab1r/9/1c4nc1/p1p1p1p1p/R8/9/2P1P1P1P/1C5C1/9/1NBAKABNR w".parse().unwrap();
    let quiets = position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv));
    let favourite = quiets.max_by_key(|&mv| Network::embedded().logit(&position, Placement::NONE, mv));
    assert_eq!(favourite.unwrap().from().to_string(), "a5");
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = wild_network(2, 1, 500).to_bytes();
    let altered = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 1;
        Network::from_bytes(&bytes)
    };
    assert_matches!(altered(0), Err(NetworkError::Foreign));
    assert_matches!(altered(9), Err(NetworkError::Version(261)));
    assert_matches!(altered(8), Err(NetworkError::Damaged));
    assert_matches!(Network::from_bytes(b"HANXINNN\x06\0\0\0"), Err(NetworkError::Version(6)));
    assert_matches!(altered(12), Err(NetworkError::Damaged));
    assert_matches!(altered(5000), Err(NetworkError::Damaged));
    assert_matches!(Network::from_bytes(&good[..good.len() - 1]), Err(NetworkError::Damaged));
}
