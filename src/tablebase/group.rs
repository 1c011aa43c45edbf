//! Pieces of one side that are indexed together, and the ways in which they can stand.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::board::{Color, Piece, PieceKind, Placement, Square};

/// A square's number from 0 to 89, rank by rank.
pub(super) type Point = u8;
/// Where each piece of a group stands, as seen by its own side. Like pieces are in rising order, and the rest is 0.
pub(super) type Arrangement = [Point; 5];

pub(super) fn point(square: Square, color: Color) -> Point {
    let square = if color == Color::Red { square } else { square.flipped() };
    square.rank() * 9 + square.file()
}

#[cfg(feature = "cli")]
pub(super) fn square(point: Point, color: Color) -> Square {
    let square = Square::at(point % 9, point / 9);
    if color == Color::Red { square } else { square.flipped() }
}

pub(super) struct Group {
    pub(super) kinds: Vec<PieceKind>,
    /// An arrangement's place here is its digit of the index. Of each two mirror images the lesser is among the first
    /// `halved`, and each part is sorted.
    pub(super) arrangements: Vec<Arrangement>,
    pub(super) halved: usize,
}

impl Group {
    pub(super) fn of(kinds: Vec<PieceKind>) -> Arc<Group> {
        static KNOWN: LazyLock<Mutex<HashMap<Vec<PieceKind>, Arc<Group>>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.entry(kinds).or_insert_with_key(|kinds| Arc::new(Group::new(kinds.clone()))))
    }

    fn new(kinds: Vec<PieceKind>) -> Group {
        let mut all = vec![Arrangement::default()];
        for (slot, &kind) in kinds.iter().enumerate() {
            let can_stand = |&at: &Square| Placement::of_piece(Piece { color: Color::Red, kind }, at).is_some();
            let points = Vec::from_iter(Square::all().filter(can_stand).map(|square| point(square, Color::Red)));
            let follows_like = slot > 0 && kinds[slot - 1] == kind;
            let extended = |so_far: Arrangement| {
                let is_free =
                    move |at: &&Point| !so_far[..slot].contains(at) && (!follows_like || **at > so_far[slot - 1]);
                points
                    .iter()
                    .filter(is_free)
                    .map(move |&at| std::array::from_fn(|i| if i == slot { at } else { so_far[i] }))
            };
            all = all.into_iter().flat_map(extended).collect();
        }
        let group = Group { kinds, arrangements: Vec::new(), halved: 0 };
        let (lesser, greater): (Vec<_>, Vec<_>) = all.into_iter().partition(|&one| one <= group.mirrored(one));
        Group { halved: lesser.len(), arrangements: [lesser, greater].concat(), ..group }
    }

    fn sorted(&self, mut points: Arrangement) -> Arrangement {
        let mut start = 0;
        for like in self.kinds.chunk_by(PartialEq::eq) {
            points[start..start + like.len()].sort_unstable();
            start += like.len();
        }
        points
    }

    fn mirrored(&self, mut points: Arrangement) -> Arrangement {
        points[..self.kinds.len()].iter_mut().for_each(|at| *at = *at + 8 - 2 * (*at % 9));
        self.sorted(points)
    }

    /// The digits of an arrangement and of its mirror image, if the pieces can stand so. Like pieces may be in any order.
    pub(super) fn digits(&self, points: Arrangement) -> Option<[usize; 2]> {
        let (points, mirrored) = (self.sorted(points), self.mirrored(points));
        let (lesser, greater) = self.arrangements.split_at(self.halved);
        let low = lesser.binary_search(&points.min(mirrored)).ok()?;
        let high =
            if points == mirrored { low } else { self.halved + greater.binary_search(&points.max(mirrored)).ok()? };
        Some(if points < mirrored { [low, high] } else { [high, low] })
    }
}
