//! Sets of the pieces of both sides.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use super::{Cell, Color, PieceKind};

/// A bit for each of the 32 pieces that a game starts with: Red's and then Black's, each side's in the order of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceMask(u32);

const CELLS: [Cell; PieceMask::SIZE] = {
    let (mut cells, mut index, mut kind) = ([Cell::EMPTY; PieceMask::SIZE], 0, 0);
    while kind < 2 * 7 {
        let mut number = 0;
        while number < PieceKind::ALL[kind % 7].full_count() {
            cells[index] = Cell::new(Color::BOTH[kind / 7], PieceKind::ALL[kind % 7], number);
            (index, number) = (index + 1, number + 1);
        }
        kind += 1;
    }
    cells
};

static SINGLES: [PieceMask; 256] = {
    let (mut singles, mut index) = ([PieceMask::EMPTY; 256], 0);
    while index < PieceMask::SIZE {
        singles[CELLS[index].0 as usize] = PieceMask(1 << index);
        index += 1;
    }
    singles
};

const KINDS: [PieceMask; 8] = {
    let (mut kinds, mut index) = ([PieceMask::EMPTY; 8], 0);
    while index < PieceMask::SIZE {
        kinds[CELLS[index].kind_index()].0 |= 1 << index;
        index += 1;
    }
    kinds
};

impl PieceMask {
    pub(crate) const SIZE: usize = 32;
    pub(crate) const EMPTY: PieceMask = PieceMask(0);
    /// Horses, cannons and chariots.
    pub(crate) const HEAVY: PieceMask = PieceMask(
        PieceMask::of_kind(PieceKind::Horse).0
            | PieceMask::of_kind(PieceKind::Cannon).0
            | PieceMask::of_kind(PieceKind::Chariot).0,
    );

    /// The piece in a cell, if there is one.
    #[inline(always)]
    pub(crate) fn of(cell: Cell) -> PieceMask {
        SINGLES[usize::from(cell.0)]
    }

    /// A piece's place in a `PieceMask`.
    #[inline(always)]
    pub(crate) fn place(piece: Cell) -> usize {
        PieceMask::of(piece).0.trailing_zeros() as usize % PieceMask::SIZE
    }

    #[inline(always)]
    pub(crate) const fn of_color(color: Color) -> PieceMask {
        PieceMask(0xffff << (16 * color as u32))
    }

    #[inline(always)]
    pub(crate) const fn of_kind(kind: PieceKind) -> PieceMask {
        KINDS[kind as usize]
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        !(self & PieceMask::of(cell)).is_empty()
    }

    /// 1 if the piece with this place in a `PieceMask` is in the set, or else 0.
    #[inline(always)]
    pub(crate) fn bit(self, place: usize) -> usize {
        (self.0 >> place & 1) as usize
    }

    /// The set or an empty one, without a branch.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> PieceMask {
        PieceMask(self.0 & u32::from(condition).wrapping_neg())
    }

    /// Each piece, with its place in a `PieceMask`.
    #[inline(always)]
    pub(crate) fn each(mut self) -> impl Iterator<Item = (usize, Cell)> {
        std::iter::from_fn(move || {
            (self.0 != 0).then(|| {
                let place = self.0.trailing_zeros() as usize % PieceMask::SIZE;
                self.0 &= self.0 - 1;
                (place, CELLS[place])
            })
        })
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for PieceMask {
            type Output = PieceMask;

            #[inline(always)]
            fn $method(self, other: PieceMask) -> PieceMask {
                PieceMask(self.0.$method(other.0))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl BitOrAssign for PieceMask {
    #[inline(always)]
    fn bitor_assign(&mut self, other: PieceMask) {
        self.0 |= other.0;
    }
}

impl Not for PieceMask {
    type Output = PieceMask;

    #[inline(always)]
    fn not(self) -> PieceMask {
        PieceMask(!self.0)
    }
}
