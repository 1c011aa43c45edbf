//! Turning games into positions with the results that the network should expect of them.

use rand::Rng;

use super::data::ScoredGame;
use super::model;
use crate::board::{Color, Move, Placement, Position, Roster};
use crate::eval::{self, INPUTS, LOGIT, Situations};
use crate::rules::Outcome;

/// Past this many plies without a capture, a score says more of the move limit than of the position.
const STALE: u32 = 70;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Rows of the model as the side to move sees them: a plain one for each piece, and then one for each piece in a
    /// situation. The other side's are the same with the lowest bit turned over.
    rows: [u16; 2 * Roster::SIZE],
    pieces: u8,
    count: u8,
    pub(super) bucket: u8,
    /// The expected result for the side to move, from 0 to 1.
    pub(super) target: f32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn new(position: &Position, target: f32) -> Sample {
        let pieces = (position.army(Color::Red).count_ones() + position.army(Color::Black).count_ones()) as u8;
        let mut sample = Sample { rows: [0; _], pieces, count: pieces, bucket: eval::bucket(position) as u8, target };
        let inputs = Situations::inputs(position).into_iter().map(usize::from);
        for (index, input) in inputs.filter(|&input| input < INPUTS).enumerate() {
            sample.rows[index] = model::plain(input) as u16;
            if model::plain(input) != input {
                sample.rows[usize::from(sample.count)] = input as u16;
                sample.count += 1;
            }
        }
        sample
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[u16] {
        &self.rows[..usize::from(self.count)]
    }

    #[inline(always)]
    pub(super) fn plain_rows(&self) -> &[u16] {
        &self.rows[..usize::from(self.pieces)]
    }
}

#[inline(always)]
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Every `of`th ply of a game, from `first`.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) first: usize,
    pub(super) of: usize,
}

impl Slice {
    pub(super) const WHOLE: Slice = Slice { first: 0, of: 1 };
}

/// Adds the quiet positions in a slice of a game or of its mirror image. The target is the TD(`lambda`) return.
#[inline(always)]
pub(super) fn extract(game: &ScoredGame, slice: Slice, lambda: f32, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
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
    each_quiet_ply(
        game,
        slice,
        rng,
        #[inline(always)]
        |ply| samples.push(Sample::new(ply.position, targets[ply.number])),
    );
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
        let is_quiet = !position.in_check() && !position.is_capture(mv);
        if number % slice.of == slice.first && is_quiet && position.quiet_plies() < STALE {
            visit(QuietPly { number, position: &position, last, mv });
        }
        last = position.arrival(mv);
        position.make(mv);
    }
}
