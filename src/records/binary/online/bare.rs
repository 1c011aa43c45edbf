//! The older layouts of `.ccm` and `.chn`. They have no magic, so they are known by a legal first move.

use crate::board::{Move, Position, Square};
use crate::records::draft::{Draft, square_from_top};

pub(in crate::records) struct Layout {
    header: usize,
    ply_bytes: usize,
    /// Where a ply has from x, from y, to x and to y.
    places: [usize; 4],
}

pub(super) const OURGAME: Layout = Layout { header: 188, ply_bytes: 32, places: [4, 6, 8, 10] };
pub(super) static LAYOUTS: [Layout; 2] = [Layout { header: 0, ply_bytes: 7, places: [3, 5, 4, 6] }, OURGAME];

impl Layout {
    fn moves(&self, bytes: &[u8]) -> impl Iterator<Item = [Option<Square>; 2]> {
        let body = bytes.get(self.header..).unwrap_or_default();
        // Black's copy of a game has Black at the bottom.
        let is_turned = body.get(self.places[1]).is_some_and(|&row| row < 5);
        let square = move |x, y| square_from_top(x, y).map(|it| if is_turned { it.mirrored().flipped() } else { it });
        body.chunks_exact(self.ply_bytes).map(move |ply| {
            let [from_x, from_y, to_x, to_y] = self.places.map(|place| ply[place]);
            [square(from_x, from_y), square(to_x, to_y)]
        })
    }

    pub(super) fn fits(&self, head: &[u8]) -> bool {
        let first = self.moves(head).next().and_then(|[from, to]| Some(Move::new(from?, to?)));
        first.is_some_and(|mv| Position::start().is_legal(mv))
            && self.moves(head).take(8).flatten().all(|it| it.is_some())
    }

    /// Returns what follows the record, which is nothing.
    pub(super) fn parse<'a>(&self, bytes: &'a [u8], draft: &mut Draft) -> Option<&'a [u8]> {
        draft.add_played(self.moves(bytes));
        (bytes.len() - self.header).is_multiple_of(self.ply_bytes).then_some(&[])
    }
}
