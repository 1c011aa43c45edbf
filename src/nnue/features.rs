//! The NNUE's input features: each piece on its square, in one of ten situations, which are its threat features.
//!
//! A piece's situation is twice the class of its cheapest attacker (none; pawn, guard or king; horse; cannon; chariot),
//! plus one if it is undefended and either attacked or heavy. A king's is the bits of the enemy's safe checks; if a
//! cannon faces it, that is instead 8, plus one if there is any such check.

use crate::board::{Cell, Color, PieceKind, PieceMask, Placement, Position, Threats};

pub(crate) const SITUATIONS: usize = 10;
/// Each placement in each situation, as one's own piece and as the enemy's.
pub(crate) const INPUTS: usize = 2 * SITUATIONS * Placement::PER_SIDE;

/// The situations of all pieces, as a set for each of their four bits. Those that differ are then quick to find.
#[derive(Clone, Copy, Default)]
pub(crate) struct ThreatFeatures([PieceMask; 4]);

impl ThreatFeatures {
    #[inline(always)]
    pub(super) fn new(threats: &Threats) -> ThreatFeatures {
        let ([light, horse, cannon, chariot], kings) = (threats.attacked, PieceMask::of_kind(PieceKind::King));
        let undefended = !threats.defended & (threats.all_attacked() | PieceMask::HEAVY);
        let mut bits = [undefended & !kings, (light | cannon) & !kings, (horse | cannon) & !kings, chariot & !kings];
        for color in Color::BOTH {
            let (king, checks) = (kings & PieceMask::of_color(color), threats.checks[!color as usize]);
            let situation = if (threats.faced & king).is_empty() { checks } else { 8 + checks.min(1) };
            for (bit, set) in bits.iter_mut().enumerate() {
                *set |= king.only_if(situation >> bit & 1 != 0);
            }
        }
        ThreatFeatures(bits)
    }

    /// Each piece's input as the side to move sees it, by its place in a `PieceMask`.
    #[inline(always)]
    #[cfg(feature = "cli")]
    pub(crate) fn inputs(position: &Position) -> [u16; PieceMask::SIZE] {
        let (situations, mut inputs) = (ThreatFeatures::new(&position.threats()), [0; PieceMask::SIZE]);
        for piece in (!PieceMask::EMPTY).each() {
            inputs[piece.0] = (situations.input(position, piece) ^ position.side_to_move() as usize) as u16;
        }
        inputs
    }

    /// The pieces whose situations are not the same in both.
    #[inline(always)]
    pub(super) fn differing(self, other: ThreatFeatures) -> PieceMask {
        let (a, b) = (self.0, other.0);
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
    }

    /// The input that a piece feeds as Red sees it. Black sees the one whose lowest bit is the other way.
    /// That of a captured piece is past `INPUTS`.
    #[inline(always)]
    pub(super) fn input(self, position: &Position, (place, cell): (usize, Cell)) -> usize {
        let placement = Placement::of(cell, position.square_of(cell));
        let [a, b, c, d] = self.0;
        let situation = a.bit(place) + 2 * b.bit(place) + 4 * c.bit(place) + 8 * d.bit(place);
        2 * (SITUATIONS * placement.number() + situation) + placement.color() as usize
    }
}

/// For each input, that of the same piece in the mirror image of its position.
#[cfg(feature = "cli")]
pub(crate) static MIRRORED_INPUTS: std::sync::LazyLock<[u16; INPUTS]> = std::sync::LazyLock::new(|| {
    let placements: Vec<_> = Placement::reds().collect();
    std::array::from_fn(|input| {
        let (kind, square) = placements[input / (2 * SITUATIONS)];
        let image = Placement::of(Cell::new(Color::Red, kind, 0), square.mirrored());
        (2 * SITUATIONS * image.number() + input % (2 * SITUATIONS)) as u16
    })
});
