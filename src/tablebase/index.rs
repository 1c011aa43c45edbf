//! A position's place in its table: a number with a digit for each group of pieces.
//!
//! Of a position and its mirror image the one with the lesser number is stored. That leaves out about half of the
//! leading digit's values.

use std::sync::Arc;

use super::group::{Arrangement, Group, point};
use super::material::Material;
use crate::board::{Color, PieceKind, Position};

pub(super) struct Layout {
    /// The most significant first.
    pub(super) digits: Vec<Digit>,
    /// For each side to move. It saturates for a material that no machine holds.
    pub(super) entries: u64,
}

pub(super) struct Digit {
    pub(super) side: Color,
    pub(super) group: Arc<Group>,
    pub(super) stride: u64,
}

impl Layout {
    pub(super) fn of(material: Material) -> Layout {
        let groups = |side| material.groups(side).map(move |kinds| Digit { side, group: Group::of(kinds), stride: 0 });
        let mut digits = Vec::from_iter(Color::BOTH.into_iter().flat_map(groups));
        // The order is part of the file format. It packs best of those tried: pawns, the other attackers, the guards.
        digits.sort_by_key(|Digit { side, group, .. }| match group.kinds[0] {
            PieceKind::Pawn => (0, *side as u8, 0),
            PieceKind::King => (2, *side as u8, 0),
            kind => (1, !*side as u8, kind as u8),
        });
        let mut entries = 1_u64;
        for (place, digit) in digits.iter_mut().enumerate().rev() {
            let values = if place == 0 { digit.group.halved } else { digit.group.arrangements.len() };
            (digit.stride, entries) = (entries, entries.saturating_mul(values as u64));
        }
        Layout { digits, entries }
    }

    /// The position must have this material, with `first` as its first side.
    pub(super) fn index(&self, position: &Position, first: Color) -> Option<u64> {
        let mut both = [0; 2];
        for Digit { side, group, stride } in &self.digits {
            let (color, mut points) = (if *side == Color::Red { first } else { !first }, Arrangement::default());
            let squares = group.kinds.chunk_by(PartialEq::eq).flat_map(|like| position.squares_of(color, like[0]));
            points.iter_mut().zip(squares).for_each(|(at, square)| *at = point(square, color));
            both.iter_mut().zip(group.digits(points)?).for_each(|(index, digit)| *index += digit as u64 * stride);
        }
        Some(both[0].min(both[1]))
    }
}
