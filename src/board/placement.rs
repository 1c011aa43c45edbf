//! A dense number for each piece on each square that it can reach.
//!
//! Of the 630 pairs of kind and square only 346 can occur, so tables indexed this way (keys, histories, the network's
//! inputs) take about half the cache.

use super::{Cell, Color, Piece, PieceKind, Square};

/// A piece on a square. Black's are numbered as Red's are on the flipped board, plus `BLACK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement(u16);

const BLACK: u16 = 512;

impl Placement {
    pub(crate) const PER_SIDE: usize = 346;
    /// The length of a table that `index` indexes.
    pub(crate) const TABLE: usize = 1024;
    /// No piece, or a piece where it cannot be.
    pub(crate) const NONE: Placement = Placement(Self::PER_SIDE as u16);

    #[inline(always)]
    pub(crate) const fn of(cell: Cell, square: Square) -> Placement {
        PLACEMENTS[cell.code()][square.index()]
    }

    pub(crate) fn of_piece(piece: Piece, square: Square) -> Option<Placement> {
        Some(Placement::of(Cell::new(piece.color, piece.kind, 0), square)).filter(|&found| found != Placement::NONE)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }

    /// The indexes of one side's placements.
    #[inline(always)]
    pub(crate) const fn indexes(color: Color) -> std::ops::Range<usize> {
        let first = color as usize * BLACK as usize;
        first..first + Self::PER_SIDE
    }

    /// The number below `PER_SIDE` that the piece has when seen from its own side.
    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        (self.0 % BLACK) as usize
    }

    #[inline(always)]
    pub(crate) const fn color(self) -> Color {
        if self.0 < BLACK { Color::Red } else { Color::Black }
    }

    /// Red's placements, in the order of their numbers.
    #[cfg(feature = "cli")]
    pub(crate) fn reds() -> impl Iterator<Item = (PieceKind, Square)> {
        let pairs = PieceKind::ALL.into_iter().flat_map(|kind| Square::all().map(move |square| (kind, square)));
        pairs.filter(|&(kind, square)| red_can_reach(kind, square.file(), square.rank()))
    }
}

const fn red_can_reach(kind: PieceKind, file: u8, rank: u8) -> bool {
    let in_palace = file >= 3 && file <= 5 && rank <= 2;
    match kind {
        PieceKind::King => in_palace,
        PieceKind::Advisor => in_palace && (file + rank) % 2 == 1,
        PieceKind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        PieceKind::Pawn => rank >= 5 || (rank >= 3 && file.is_multiple_of(2)),
        PieceKind::Horse | PieceKind::Cannon | PieceKind::Chariot => true,
    }
}

static PLACEMENTS: [[Placement; 256]; 32] = {
    let mut table = [[Placement::NONE; 256]; 32];
    let (mut pair, mut number) = (0, 0);
    while pair < 7 * 90 {
        let (kind, square) = (PieceKind::ALL[pair / 90], Square::at((pair % 9) as u8, (pair % 90 / 9) as u8));
        if red_can_reach(kind, square.file(), square.rank()) {
            table[Cell::new(Color::Red, kind, 0).code()][square.index()] = Placement(number);
            table[Cell::new(Color::Black, kind, 0).code()][square.flipped().index()] = Placement(number + BLACK);
            number += 1;
        }
        pair += 1;
    }
    assert!(number as usize == Placement::PER_SIDE);
    table
};
