//! Zobrist keys of the whole position and of its parts.

use super::{Cell, Color, PieceKind, Placement, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Keys {
    pub(super) whole: u64,
    /// Four 16-bit keys: of the pawns, of the guards and kings, of Red's other pieces, and of Black's.
    pub(super) parts: u64,
}

pub(super) const BLACK_TO_MOVE: u64 = scramble(0x5eed);

impl Keys {
    #[inline(always)]
    pub(super) fn toggle(&mut self, placement: Placement) {
        let keys = KEYS[placement.index()];
        self.whole ^= keys.whole;
        self.parts ^= keys.parts;
    }
}

/// SplitMix64's output function, since no random number crate runs at compile time.
const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

static KEYS: [Keys; Placement::TABLE] = {
    let mut table = [Keys { whole: 0, parts: 0 }; Placement::TABLE];
    let mut triple = 0;
    while triple < 2 * 7 * 256 {
        let (color, kind) = (Color::BOTH[triple / (7 * 256)], PieceKind::ALL[triple / 256 % 7]);
        let placement = Placement::of(Cell::new(color, kind, 0), Square(triple as u8));
        if placement.number() < Placement::PER_SIDE {
            let part = match kind {
                PieceKind::Pawn => 0,
                PieceKind::Advisor | PieceKind::Elephant | PieceKind::King => 1,
                PieceKind::Horse | PieceKind::Cannon | PieceKind::Chariot => 2 + color as u32,
            };
            let whole = scramble(triple as u64 + 1);
            table[placement.index()] = Keys { whole, parts: whole >> 48 << (16 * part) };
        }
        triple += 1;
    }
    table
};
