//! The 90 points of the board, as indices into the mailbox.

use std::fmt;
use std::str::FromStr;

use super::{Color, excerpt};

/// Cells of wall before the first file and rank. A horse or an elephant needs two.
pub(super) const MARGIN: u8 = 3;

pub(super) const UP: i8 = 16;
pub(super) const RIGHT: i8 = 1;

/// A point on the board: files `a` to `i` from Red's left, ranks 0 to 9 from Red's side.
///
/// ```
/// let square: hanxin::Square = "h2".parse()?;
/// assert_eq!((square.file(), square.rank(), square.mirrored().to_string()), (7, 2, "b2".into()));
/// # Ok::<(), hanxin::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// Where captured pieces are kept: a corner of the wall that is no piece's move away from the board.
    pub(crate) const NOWHERE: Square = Square(0);

    /// The square on `file` (0 to 8) and `rank` (0 to 9), if there is one.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 9 && rank < 10 { Some(Square::at(file, rank)) } else { None }
    }

    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square((rank + MARGIN) * 16 + file + MARGIN)
    }

    /// The file, from 0 for `a` to 8 for `i`.
    pub const fn file(self) -> u8 {
        self.column().wrapping_sub(MARGIN)
    }

    /// The rank, from 0 on Red's side to 9 on Black's.
    pub const fn rank(self) -> u8 {
        self.row().wrapping_sub(MARGIN)
    }

    /// Every square, rank by rank from `a0`.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> {
        (0..90).map(|number| Square::at(number % 9, number / 9))
    }

    /// The square reflected in the centre file.
    pub const fn mirrored(self) -> Square {
        Square::at(8 - self.file(), self.rank())
    }

    /// The square reflected in the river.
    pub const fn flipped(self) -> Square {
        Square(self.0 ^ 0xf0)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) const fn column(self) -> u8 {
        self.0 & 15
    }

    #[inline(always)]
    pub(super) const fn row(self) -> u8 {
        self.0 >> 4
    }

    #[inline(always)]
    pub(super) const fn offset(self, step: i8) -> Square {
        Square(self.0.wrapping_add_signed(step))
    }

    /// The square on this one's rank and the other's file.
    #[inline(always)]
    pub(super) const fn in_column_of(self, other: Square) -> Square {
        Square(self.0 & 0xf0 | other.column())
    }

    /// The step from `self` to `other`, as an index into a table of 256.
    #[inline(always)]
    pub(super) const fn step_to(self, other: Square) -> usize {
        other.0.wrapping_sub(self.0) as usize
    }

    pub(super) const fn is_on_board(self) -> bool {
        self.file() < 9 && self.rank() < 10
    }

    /// Whether the square is on the far side of the river for `color`.
    #[inline(always)]
    pub(crate) const fn is_across_river(self, color: Color) -> bool {
        self.0 >> 7 != color as u8
    }
}

/// Text that is not the name of a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a square from a0 to i9")]
pub struct ParseSquareError(String);

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        let square = match *text.as_bytes() {
            [file, rank] => Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0')),
            _ => None,
        };
        square.ok_or_else(|| ParseSquareError(excerpt(text)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a'.wrapping_add(self.file())), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Color {
    #[inline(always)]
    pub(super) const fn forward(self) -> i8 {
        UP - 2 * UP * self as i8
    }
}
