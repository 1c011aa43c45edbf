//! Turning games into positions with the results that the network should expect of them.

use rand::Rng;

use super::data::ScoredGame;
use crate::board::Position;
use crate::eval::{self, LOGIT};
use crate::rules::Outcome;

/// Past this many plies without a capture, a score says more of the move limit than of the position.
const STALE: u32 = 70;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// As the side to move sees them. The other side's are the same with the lowest bit turned over.
    inputs: [u16; 32],
    count: u8,
    pub(super) bucket: u8,
    /// The expected result for the side to move, from 0 to 1.
    pub(super) target: f32,
}

impl Sample {
    pub(super) fn new(position: &Position, target: f32) -> Sample {
        let mut sample = Sample { inputs: [0; 32], count: 0, bucket: eval::bucket(position) as u8, target };
        for (input, placement) in sample.inputs.iter_mut().zip(position.placements()) {
            *input = eval::input(placement, position.side_to_move()) as u16;
            sample.count += 1;
        }
        sample
    }

    #[inline(always)]
    pub(super) fn inputs(&self) -> &[u16] {
        &self.inputs[..usize::from(self.count)]
    }
}

#[inline(always)]
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Adds the quiet positions of a game or of its mirror image. The target is the TD(`lambda`) return.
pub(super) fn extract(game: &ScoredGame, lambda: f32, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
    let mut targets = vec![0.0; game.plies.len()];
    let first = game.start.side_to_move();
    let mut expected = match game.outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(color) => f32::from(color == first),
    };
    for (ply, &(_, score)) in game.plies.iter().enumerate().rev() {
        let for_mover = |result: f32| if ply % 2 == 0 { result } else { 1.0 - result };
        expected = (1.0 - lambda) * for_mover(sigmoid(f32::from(score) / LOGIT as f32)) + lambda * expected;
        targets[ply] = for_mover(expected);
    }
    let is_mirrored = rng.random();
    let mut position = if is_mirrored { game.start.mirrored() } else { game.start.clone() };
    for (&(mv, _), target) in game.plies.iter().zip(targets) {
        let mv = if is_mirrored { mv.mirrored() } else { mv };
        if !position.is_legal(mv) {
            return;
        }
        if !position.in_check() && !position.is_capture(mv) && position.quiet_plies() < STALE {
            samples.push(Sample::new(&position, target));
        }
        position.make(mv);
    }
}
