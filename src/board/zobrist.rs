//! Zobrist keys of the whole position and of its parts.

use super::{Cell, Color, PieceKind, Placement, Square};

/// How many parts of a position have keys of their own. `parts_of` says which.
pub(crate) const PARTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Keys {
    pub(super) whole: u64,
    pub(super) parts: [u16; PARTS],
}

pub(super) const BLACK_TO_MOVE: u64 = scramble(0x5eed);

impl Keys {
    pub(super) const EMPTY: Keys = Keys { whole: 0, parts: [0; PARTS] };

    #[inline(always)]
    pub(super) fn toggle(&mut self, placement: Placement) {
        let keys = KEYS[placement.index()];
        self.whole ^= keys.whole;
        self.parts = std::array::from_fn(|part| self.parts[part] ^ keys.parts[part]);
    }
}

/// SplitMix64's output function, since no random number crate runs at compile time.
const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The parts that a piece is in: each side's heavy pieces, the four quarters of the board, which share the centre file,
/// the chariots with the horses, and the chariots with the cannons. A move elsewhere leaves a part's key as it was.
const fn parts_of(color: Color, kind: PieceKind, square: Square) -> [bool; PARTS] {
    let (is_red, is_heavy) =
        (matches!(color, Color::Red), matches!(kind, PieceKind::Chariot | PieceKind::Horse | PieceKind::Cannon));
    let (left, right, lower) = (square.file() <= 4, square.file() >= 4, square.rank() < 5);
    [
        is_heavy && is_red,
        is_heavy && !is_red,
        left && lower,
        right && lower,
        left && !lower,
        right && !lower,
        matches!(kind, PieceKind::Chariot | PieceKind::Horse),
        matches!(kind, PieceKind::Chariot | PieceKind::Cannon),
    ]
}

static KEYS: [Keys; Placement::TABLE] = {
    let mut table = [Keys::EMPTY; Placement::TABLE];
    let mut triple = 0;
    while triple < 2 * 7 * 256 {
        let (color, kind) = (Color::BOTH[triple / (7 * 256)], PieceKind::ALL[triple / 256 % 7]);
        let placement = Placement::of(Cell::new(color, kind, 0), Square(triple as u8));
        if placement.number() < Placement::PER_SIDE {
            let (keys, parts) = (&mut table[placement.index()], parts_of(color, kind, Square(triple as u8)));
            keys.whole = scramble(triple as u64 + 1);
            let mut part = 0;
            while part < PARTS {
                keys.parts[part] = if parts[part] { (keys.whole >> 48) as u16 } else { 0 };
                part += 1;
            }
        }
        triple += 1;
    }
    table
};
