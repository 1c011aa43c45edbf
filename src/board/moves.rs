//! Moves, their ICCS text, and the list that the generator fills.

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::str::FromStr;

use super::{Square, excerpt};

/// A move from one square to another, written in ICCS as `h2e2`. Only a position can tell whether it is legal.
///
/// ```
/// let mv: hanxin::Move = "h2e2".parse()?;
/// assert_eq!((mv.to().to_string(), mv.mirrored().to_string()), ("e2".into(), "b2e2".into()));
/// # Ok::<(), hanxin::ParseMoveError>(())
/// ```
#[doc(alias = "uci", alias = "iccs")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(u16);

/// How the ranks of a move's text are numbered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ranks {
    #[default]
    FromZero,
    FromOne,
}

/// Text that is not a move in ICCS.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a move such as h2e2")]
pub struct ParseMoveError(String);

impl Move {
    /// No move, or the null move.
    pub(crate) const NONE: Move = Move(0);

    /// The move from `from` to `to`.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move((from.0 as u16) << 8 | to.0 as u16)
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square((self.0 >> 8) as u8)
    }

    /// The square that the piece reaches.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square(self.0 as u8)
    }

    /// The move reflected in the centre file.
    pub const fn mirrored(self) -> Move {
        Move::new(self.from().mirrored(), self.to().mirrored())
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// Any bits will do: `Position::is_pseudo_legal` refuses those that are no move.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Move {
        Move(bits)
    }

    /// Reads `h2e2` or `H2-E2`.
    pub(crate) fn parse(text: &str, ranks: Ranks) -> Result<Move, ParseMoveError> {
        fn square(text: &[u8], ranks: Ranks) -> Option<(Square, &[u8])> {
            let (file, rank, rest) = match text {
                [file, b'1', b'0', rest @ ..] => (file, 10, rest),
                [file, digit @ b'0'..=b'9', rest @ ..] => (file, digit - b'0', rest),
                _ => return None,
            };
            Some((Square::new(file.to_ascii_lowercase().checked_sub(b'a')?, rank.checked_sub(ranks as u8)?)?, rest))
        }
        let parsed = square(text.as_bytes(), ranks).and_then(|(from, rest)| {
            let (to, rest) = square(rest.trim_prefix(b"-"), ranks)?;
            rest.is_empty().then_some(Move::new(from, to))
        });
        parsed.ok_or_else(|| ParseMoveError(excerpt(text)))
    }

    pub(crate) fn text(self, ranks: Ranks) -> String {
        let name = |square: Square| format!("{}{}", char::from(b'a' + square.file()), square.rank() + ranks as u8);
        name(self.from()) + &name(self.to())
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        Move::parse(text, Ranks::FromZero)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A whole ray is written at once, whatever its length, so the list has this much room past its end.
const RAY: usize = 16;

/// The moves of one position, on the stack.
#[derive(Clone)]
pub(crate) struct MoveList {
    /// The first `len` are written. Clearing the rest at every node would be slow.
    moves: [MaybeUninit<Move>; MoveList::CAPACITY + RAY],
    len: usize,
}

impl MoveList {
    /// A full army, with every piece as free as it can be, has 119 moves.
    pub(crate) const CAPACITY: usize = 128;

    #[inline(always)]
    pub(crate) const fn new() -> MoveList {
        MoveList { moves: [MaybeUninit::uninit(); _], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Always writes the move, since a branch here would often be mispredicted.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, mv: Move) {
        self.moves[self.len % Self::CAPACITY].write(mv);
        self.len += usize::from(wanted);
    }

    /// Adds the moves of one to `count` steps from `from`.
    #[inline(always)]
    pub(super) fn push_ray(&mut self, from: Square, step: i8, count: u8) {
        let stay = Move::new(from, from).0;
        let ray: [_; RAY] =
            std::array::from_fn(|n| MaybeUninit::new(Move(stay.wrapping_add_signed(i16::from(step) * (n as i16 + 1)))));
        self.moves[self.len % Self::CAPACITY..][..RAY].copy_from_slice(&ray);
        self.len += usize::from(count) % RAY;
    }

    /// Of the moves from `start` on, keeps those that `wanted` accepts.
    #[inline(always)]
    pub(crate) fn retain_from(&mut self, start: usize, mut wanted: impl FnMut(Move) -> bool) {
        let mut kept = start;
        for index in start..self.len {
            let mv = self[index];
            self.moves[kept % Self::CAPACITY].write(mv);
            kept += usize::from(wanted(mv));
        }
        self.len = self.len.min(kept);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: `len` grows only over moves that have just been written.
        unsafe { std::slice::from_raw_parts(self.moves.as_ptr().cast(), self.len.min(Self::CAPACITY)) }
    }
}
