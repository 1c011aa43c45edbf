//! How pieces move, as bitboards of the 90 points. Retrograde analysis must also move them backwards.

use crate::board::{Color, Piece, PieceKind, Placement, Square};
use crate::tablebase::group::{Point, point};

pub(super) type Bitboard = u128;

pub(super) fn bit(at: Point) -> Bitboard {
    1 << at
}

/// As Red sees it.
pub(super) fn point_of(square: Square) -> Point {
    point(square, Color::Red)
}

/// If a piece can go from one square to the other on an empty board, the points that would block it.
pub(super) fn path(piece: Piece, from: Square, to: Square) -> Option<Bitboard> {
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let ahead = if piece.color == Color::Red { ranks } else { -ranks };
    let along = |files: i8, ranks: i8| bit((point_of(from) as i8 + 9 * ranks + files) as Point);
    Placement::of_piece(piece, from).and(Placement::of_piece(piece, to))?;
    match (piece.kind, files.abs(), ranks.abs()) {
        (PieceKind::King, 0, 1) | (PieceKind::King | PieceKind::Pawn, 1, 0) | (PieceKind::Advisor, 1, 1) => Some(0),
        (PieceKind::Pawn, 0, 1) if ahead == 1 => Some(0),
        (PieceKind::Elephant, 2, 2) | (PieceKind::Horse, 1, 2) | (PieceKind::Horse, 2, 1) => {
            Some(along(files / 2, ranks / 2))
        }
        (PieceKind::Chariot | PieceKind::Cannon, 0, length @ 1..)
        | (PieceKind::Chariot | PieceKind::Cannon, length @ 1.., 0) => {
            Some((1..length).fold(0, |points, step| points | along(step * files.signum(), step * ranks.signum())))
        }
        _ => None,
    }
}

/// All that one kind of piece can do.
pub(super) struct Paths {
    /// By the starting point: where it can go, and where it can have come from.
    pub(super) targets: [Bitboard; 90],
    pub(super) sources: [Bitboard; 90],
    /// By the two ends.
    pub(super) blockers: Vec<[Bitboard; 90]>,
    /// How many blockers a capture needs.
    pub(super) screens: u32,
}

impl Paths {
    pub(super) fn of(piece: Piece) -> Paths {
        let screens = u32::from(piece.kind == PieceKind::Cannon);
        let mut paths = Paths { targets: [0; 90], sources: [0; 90], blockers: vec![[0; 90]; 90], screens };
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            if let Some(blockers) = path(piece, from, to) {
                let (from, to) = (point_of(from), point_of(to));
                paths.targets[usize::from(from)] |= bit(to);
                paths.sources[usize::from(to)] |= bit(from);
                paths.blockers[usize::from(from)][usize::from(to)] = blockers;
            }
        }
        paths
    }

    #[inline(always)]
    pub(super) fn attacks(&self, from: Point, to: Point, occupied: Bitboard) -> bool {
        self.targets[usize::from(from)] & bit(to) != 0 && {
            let blockers = self.blockers[usize::from(from)][usize::from(to)] & occupied;
            if self.screens == 0 { blockers == 0 } else { blockers.is_power_of_two() }
        }
    }
}

pub(super) fn points(mut board: Bitboard) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let at = (board != 0).then(|| board.trailing_zeros() as Point)?;
        board &= board - 1;
        Some(at)
    })
}
