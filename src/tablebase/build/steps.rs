//! A group's moves and unmoves, worked out once for each of its arrangements.

use super::geometry::{Bitboard, Paths, bit, point_of, points};
use crate::board::{Color, Piece, PieceKind};
use crate::tablebase::group::{Arrangement, Group, Point, point, square};
use crate::tablebase::index::Digit;

/// One arrangement of a group, on the board as Red sees it.
pub(super) struct Spot {
    pub(super) occupied: Bitboard,
    /// Where its pieces could go if nothing blocked them.
    pub(super) reach: Bitboard,
    pub(super) points: Arrangement,
    /// Its digit, and that of its mirror image.
    pub(super) digits: [usize; 2],
    pub(super) moves: Box<[Step]>,
    pub(super) unmoves: Box<[Step]>,
}

pub(super) struct Step {
    /// What must be empty for it to be a quiet move.
    pub(super) clear: Bitboard,
    /// Those of the arrangement that it leads to.
    pub(super) digits: [u32; 2],
    /// Which of the group's pieces goes where.
    pub(super) slot: u8,
    pub(super) to: Point,
}

/// One digit of the index, with the moves of its pieces.
pub(super) struct Part {
    pub(super) side: Color,
    pub(super) stride: usize,
    pub(super) kinds: Vec<PieceKind>,
    /// By slot.
    pub(super) paths: Vec<Paths>,
    pub(super) spots: Vec<Spot>,
}

/// About how much memory a group's `Part` takes.
pub(super) fn bytes(group: &Group) -> u64 {
    let moves = |kind: &PieceKind| match kind {
        PieceKind::Chariot | PieceKind::Cannon => 17,
        PieceKind::Horse => 6,
        _ => 3,
    };
    let steps: usize = group.kinds.iter().map(moves).sum();
    group.arrangements.len() as u64 * (size_of::<Spot>() + 2 * steps * size_of::<Step>()) as u64
}

impl Part {
    pub(super) fn new(&Digit { side, ref group, stride }: &Digit) -> Part {
        let paths = Vec::from_iter(group.kinds.iter().map(|&kind| Paths::of(Piece { color: side, kind })));
        let spot = |&own: &Arrangement| {
            let at = own.map(|own| point_of(square(own, side)));
            let occupied = at[..paths.len()].iter().fold(0, |board, &at| board | bit(at));
            let steps = |is_forward: bool| {
                let mut steps = Vec::new();
                for (slot, paths) in paths.iter().enumerate() {
                    let from = usize::from(at[slot]);
                    for to in points(if is_forward { paths.targets[from] } else { paths.sources[from] } & !occupied) {
                        let (mut moved, end) = (own, usize::from(to));
                        moved[slot] = point(square(to, Color::Red), side);
                        let clear =
                            bit(to) | if is_forward { paths.blockers[from][end] } else { paths.blockers[end][from] };
                        let digits = group.digits(moved).map(|digits| digits.map(|digit| digit as u32));
                        steps.extend(digits.map(|digits| Step { clear, digits, slot: slot as u8, to }));
                    }
                }
                steps.into_boxed_slice()
            };
            let (moves, unmoves, digits) = (steps(true), steps(false), group.digits(own).unwrap_or_default());
            let reach = moves.iter().fold(0, |board, step| board | bit(step.to));
            Spot { occupied, reach, points: at, digits, moves, unmoves }
        };
        let spots = group.arrangements.iter().map(spot).collect();
        Part { side, stride: stride as usize, kinds: group.kinds.clone(), paths, spots }
    }
}
