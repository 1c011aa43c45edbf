//! Turning games into positions with the results that the network should expect of them.

use rand::{Rng, RngExt};

use super::data::{ScoredGame, Slice};
use crate::board::{Move, PieceMask, Placement, Position};
use crate::nnue::shape::{self, LOGIT};
use crate::nnue::{INPUTS, MIRRORED_INPUTS, ThreatFeatures};
use crate::rules::{Outcome, Rules};
use crate::search::{Fade, Score};

/// Past this many plies without a capture, a score says more of the move limit than of the position.
const STALE: u32 = 70;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// As the side to move sees them. The other side's are the same with the lowest bit turned over.
    inputs: [u16; PieceMask::SIZE],
    count: u8,
    pub(super) bucket: u8,
    halfmove_clock: u8,
    /// The expected result for the side to move, from 0 to 1.
    pub(super) target: f32,
    pub(super) is_middlegame: bool,
}

impl Sample {
    #[inline(always)]
    pub(super) fn new(position: &Position, target: f32) -> Sample {
        let (bucket, is_middlegame) = (shape::bucket(position) as u8, is_middlegame(position));
        let halfmove_clock = position.halfmove_clock().min(STALE) as u8;
        let mut sample = Sample { inputs: [0; _], count: 0, bucket, halfmove_clock, target, is_middlegame };
        for input in ThreatFeatures::inputs(position) {
            sample.inputs[usize::from(sample.count) % PieceMask::SIZE] = input;
            sample.count += u8::from(usize::from(input) < INPUTS);
        }
        sample
    }

    #[inline(always)]
    pub(super) fn inputs(&self) -> &[u16] {
        &self.inputs[..usize::from(self.count)]
    }

    /// The share of the network's score that the search keeps here. The target has faded as much, so a network that
    /// learnt it without this would be faded twice, and again in each generation.
    #[inline(always)]
    pub(super) fn fade(&self) -> f32 {
        const WHOLE: i32 = 1 << 16;
        Fade::new(Rules::default()).apply(WHOLE, u32::from(self.halfmove_clock)) as f32 / WHOLE as f32
    }

    pub(super) fn mirrored(mut self) -> Sample {
        let images = &*MIRRORED_INPUTS;
        self.inputs[..usize::from(self.count)].iter_mut().for_each(|input| *input = images[usize::from(*input)]);
        self
    }
}

/// Whether seven or more chariots, horses and cannons are left.
#[inline(always)]
pub(super) fn is_middlegame(position: &Position) -> bool {
    position.heavy_pieces() >= 7
}

/// Whether a position is one to learn from, by its best move.
#[inline(always)]
pub(super) fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && !position.is_capture(best) && position.halfmove_clock() < STALE
}

/// The expected result of a score, from 0 to 1.
#[inline(always)]
pub(super) fn expected_result(score: i16) -> f32 {
    sigmoid(f32::from(score) / LOGIT as f32)
}

#[inline(always)]
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Adds the quiet plies in a slice of a game or of its mirror image, and the tree positions that it was read with. A
/// ply's target is the TD(`lambda`) return, and a tree position's is its score.
#[inline(always)]
pub(super) fn extract(game: &ScoredGame, slice: Slice, lambda: f32, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
    let mut targets = vec![0.0; game.plies.len()];
    let first = game.start.side_to_move();
    // An unfinished game is bootstrapped from its last score.
    let mut later = game.outcome.map(|outcome| match outcome {
        Outcome::Draw => 0.5,
        Outcome::Win(color) => f32::from(color == first),
    });
    for (ply, &(_, score)) in game.plies.iter().enumerate().rev() {
        let for_mover = |result: f32| if ply % 2 == 0 { result } else { 1.0 - result };
        let searched = for_mover(expected_result(score));
        let expected = (1.0 - lambda) * searched + lambda * later.unwrap_or(searched);
        (targets[ply], later) = (for_mover(expected), Some(expected));
    }
    each_quiet_ply(
        game,
        slice,
        rng,
        #[inline(always)]
        |ply| samples.push(Sample::new(ply.position, targets[ply.number])),
    );
    for (position, score) in &game.tree_positions {
        // A mate in one is for the search to find, and would be only noise to the NNUE.
        if i32::from(*score) != Score::Mate(1).number() {
            let sample = Sample::new(position, expected_result(*score));
            samples.push(if rng.random() { sample.mirrored() } else { sample });
        }
    }
}

pub(super) struct QuietPly<'a> {
    pub(super) number: usize,
    pub(super) position: &'a Position,
    /// Where the move before ended, if there was one.
    pub(super) last: Placement,
    pub(super) mv: Move,
}

/// Shows `visit` the plies in a slice of a game, or of its mirror image, that neither capture nor answer a check.
#[inline(always)]
pub(super) fn each_quiet_ply(game: &ScoredGame, slice: Slice, rng: &mut impl Rng, mut visit: impl FnMut(QuietPly)) {
    let (is_mirrored, mut last) = (rng.random(), Placement::NONE);
    let mut position = if is_mirrored { game.start.mirrored() } else { game.start.clone() };
    for (number, &(mv, _)) in game.plies.iter().enumerate() {
        let mv = if is_mirrored { mv.mirrored() } else { mv };
        if !position.is_legal(mv) {
            return;
        }
        if slice.holds(number) && is_quiet(&position, mv) {
            visit(QuietPly { number, position: &position, last, mv });
        }
        last = position.arrival(mv);
        position.make(mv);
    }
}
