//! Colours, kinds of piece, and the byte that the mailbox keeps for each piece.

use std::fmt;
use std::ops::Not;

/// One of the two sides. Red moves first.
///
/// ```
/// assert_eq!(!hanxin::Color::Red, hanxin::Color::Black);
/// ```
#[doc(alias = "Side")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side on ranks 0 to 4.
    Red,
    /// The side on ranks 5 to 9.
    Black,
}

impl Color {
    /// Red and Black.
    pub const BOTH: [Color; 2] = [Color::Red, Color::Black];

    #[inline(always)]
    pub(super) const fn flag(self) -> u8 {
        0x40 << self as u8
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        match self {
            Color::Red => Color::Black,
            Color::Black => Color::Red,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "black"][*self as usize])
    }
}

/// The seven kinds of piece.
///
/// ```
/// assert_eq!(hanxin::PieceKind::Chariot.to_string(), "chariot");
/// ```
#[doc(alias = "Role", alias = "PieceType")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// 兵, 卒
    #[doc(alias = "Soldier")]
    Pawn = 1,
    /// 仕, 士
    Advisor,
    /// 相, 象
    #[doc(alias = "Bishop")]
    Elephant,
    /// 马
    #[doc(alias = "Knight")]
    Horse,
    /// 炮
    Cannon,
    /// 车
    #[doc(alias = "Rook")]
    Chariot,
    /// 帅, 将
    #[doc(alias = "General")]
    King,
}

impl PieceKind {
    /// From the pawn to the king.
    pub const ALL: [PieceKind; 7] =
        [Self::Pawn, Self::Advisor, Self::Elephant, Self::Horse, Self::Cannon, Self::Chariot, Self::King];

    /// How many of the kind a side starts with.
    pub(crate) const fn full_count(self) -> u8 {
        match self {
            Self::Pawn => 5,
            Self::King => 1,
            _ => 2,
        }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "advisor", "elephant", "horse", "cannon", "chariot", "king"][*self as usize - 1])
    }
}

/// A kind of piece with its colour.
///
/// ```
/// use hanxin::{Color, Piece, PieceKind};
///
/// assert_eq!(Piece::from_letter('n'), Some(Piece { color: Color::Black, kind: PieceKind::Horse }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose piece it is.
    pub color: Color,
    /// What it is.
    pub kind: PieceKind,
}

impl Piece {
    /// The piece's letter in a FEN: upper case for Red.
    #[doc(alias = "symbol", alias = "char")]
    pub fn letter(self) -> char {
        let letter = char::from(b"pabncrk"[self.kind as usize - 1]);
        if self.color == Color::Red { letter.to_ascii_uppercase() } else { letter }
    }

    /// The piece of a FEN letter. `E` and `H` are read as well as `B` and `N`.
    #[doc(alias = "from_symbol", alias = "from_char")]
    pub fn from_letter(letter: char) -> Option<Piece> {
        let kind = match letter.to_ascii_lowercase() {
            'p' => PieceKind::Pawn,
            'a' => PieceKind::Advisor,
            'b' | 'e' => PieceKind::Elephant,
            'n' | 'h' => PieceKind::Horse,
            'c' => PieceKind::Cannon,
            'r' => PieceKind::Chariot,
            'k' => PieceKind::King,
            _ => return None,
        };
        Some(Piece { color: if letter.is_ascii_uppercase() { Color::Red } else { Color::Black }, kind })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color, self.kind)
    }
}

/// The content of a mailbox cell: two colour flags, three bits of kind, and three that number the piece among its
/// like. The number gives each piece an identity that lasts the game. The wall has both flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub(super) u8);

impl Cell {
    pub(crate) const EMPTY: Cell = Cell(0);
    pub(super) const WALL: Cell = Cell(0xc0);

    #[inline(always)]
    pub(crate) const fn new(color: Color, kind: PieceKind, number: u8) -> Cell {
        Cell(color.flag() | (kind as u8) << 3 | number)
    }

    pub(crate) fn piece(self) -> Option<Piece> {
        let kind = *PieceKind::ALL.get(self.kind_index().checked_sub(1)?)?;
        Some(Piece { color: if self.belongs_to(Color::Red) { Color::Red } else { Color::Black }, kind })
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn is(self, color: Color, kind: PieceKind) -> bool {
        self.0 & 0xf8 == Cell::new(color, kind, 0).0
    }

    #[inline(always)]
    pub(crate) const fn is_kind(self, kind: PieceKind) -> bool {
        self.kind_index() == kind as usize
    }

    #[inline(always)]
    pub(crate) const fn belongs_to(self, color: Color) -> bool {
        self.0 & 0xc0 == color.flag()
    }

    /// The kind as a number below 8, which is 0 where there is no piece.
    #[inline(always)]
    pub(crate) const fn kind_index(self) -> usize {
        (self.0 >> 3 & 7) as usize
    }

    /// Colour and kind as a number below 32.
    #[inline(always)]
    pub(super) const fn code(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// 0 for an empty cell, 1 for Red, 2 for Black and 3 for the wall.
    #[inline(always)]
    pub(super) const fn owner(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// A number below 64 that no other piece of its side has.
    #[inline(always)]
    pub(crate) const fn number(self) -> usize {
        (self.0 & 63) as usize
    }

    /// The piece's bit in its side's `PieceSet`.
    #[inline(always)]
    pub(crate) const fn bit(self) -> PieceSet {
        1 << self.number()
    }

    /// The pieces in a set of `color`'s.
    #[inline(always)]
    pub(crate) fn each(color: Color, mut set: PieceSet) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            (set != 0).then(|| {
                let cell = Cell(color.flag() | set.trailing_zeros() as u8);
                set &= set - 1;
                cell
            })
        })
    }
}

/// Some of one side's pieces, by identity: a byte for each kind, and in it a bit for each piece.
pub(crate) type PieceSet = u64;

impl PieceKind {
    /// Every horse, cannon and chariot.
    pub(crate) const HEAVY: PieceSet = Self::Horse.set() | Self::Cannon.set() | Self::Chariot.set();

    /// Every piece of this kind.
    #[inline(always)]
    pub(crate) const fn set(self) -> PieceSet {
        0xff << (8 * self as u8)
    }
}
