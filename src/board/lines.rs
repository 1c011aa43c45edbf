//! What the occupancy words of a rank and a file say: where a slider stops, and how many pieces stand between two squares.

use super::square::MARGIN;
use super::{Position, Square};

/// The points of a file. A rank has one fewer, and a bit of wall in its place.
const LENGTH: usize = 10;

/// By a place on a line and the line's occupancy: the first occupied place above it and below it, and then the second.
static BLOCKERS: [[[u8; 4]; 1 << LENGTH]; LENGTH] = {
    let (mut table, mut index) = ([[[0; 4]; 1 << LENGTH]; LENGTH], 0);
    while index < LENGTH << LENGTH {
        let (at, occupied) = (index >> LENGTH, index % (1 << LENGTH));
        let (line, bit) = (!((!occupied as u32 % (1 << LENGTH)) << MARGIN), 1 << (at + MARGIN as usize));
        let (above, below) = (line & !(2 * bit - 1), line & (bit - 1));
        let (next_above, next_below) = (above & (above - 1), below ^ 1 << below.ilog2());
        table[at][occupied] = [
            above.trailing_zeros() as u8,
            below.ilog2() as u8,
            next_above.trailing_zeros() as u8,
            next_below.ilog2() as u8,
        ];
        index += 1;
    }
    table
};

/// Where `Lines` has its square's own bit in the rank, and in the file.
const CENTRES: [u32; 2] = [16, 48];

/// By the difference of two squares plus 256, the bits of one's `Lines` that lie between them. It is all bits if they
/// are on no line, which with the walls are more pieces than any attack passes. A step along a whole rank looks like
/// one to the far end of the next, but there the walls are between.
static BETWEEN: [u64; 512] = {
    let (mut table, mut distance) = ([u64::MAX; 512], 1);
    while distance < LENGTH {
        let (bits, mut line) = ((1 << (distance - 1)) - 1, (distance == LENGTH - 1) as usize);
        while line < 2 {
            table[256 + (distance << (4 * line))] = bits << (CENTRES[line] + 1);
            table[256 - (distance << (4 * line))] = bits << (CENTRES[line] + 1 - distance as u32);
            line += 1;
        }
        distance += 1;
    }
    table
};

/// The bits of an occupancy word strictly between two places, which may be the same.
#[inline(always)]
pub(super) const fn span(a: u8, b: u8) -> u16 {
    static SPANS: [u16; 256] = {
        let (mut table, mut pair) = ([0; 256], 0);
        while pair < 256 {
            let (low, high) = if pair / 16 < pair % 16 { (pair / 16, pair % 16) } else { (pair % 16, pair / 16) };
            table[pair] = (1_u32 << high).saturating_sub(2 << low) as u16;
            pair += 1;
        }
        table
    };
    SPANS[(a << 4 | b) as usize]
}

/// The occupancy of a square's rank and file, shifted so that its own bits are at `CENTRES`.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) centre: Square,
    bits: u64,
}

impl Lines {
    /// How many pieces stand between the centre and a square. It is more than two if they are on no line.
    #[inline(always)]
    pub(super) fn pieces_before(self, square: Square) -> u32 {
        (self.bits & BETWEEN[256 + square.index() - self.centre.index()]).count_ones()
    }

    /// Takes the piece on `square` off, if it is on the lines.
    #[inline(always)]
    pub(super) fn vacate(&mut self, square: Square) {
        let Lines { centre, bits } = self;
        let place = |centre_bit: u32, from: u8, to: u8| centre_bit + u32::from(to) - u32::from(from);
        *bits &= !(u64::from(square.row() == centre.row()) << place(CENTRES[0], centre.column(), square.column())
            | u64::from(square.column() == centre.column()) << place(CENTRES[1], centre.row(), square.row()));
    }
}

impl Position {
    /// The occupancy words of a square's rank and file.
    #[inline(always)]
    pub(super) fn occupancy(&self, square: Square) -> (u16, u16) {
        (self.rows[usize::from(square.row())], self.columns[usize::from(square.column())])
    }

    #[inline(always)]
    pub(super) fn lines_through(&self, centre: Square) -> Lines {
        let (row, column) = self.occupancy(centre);
        let bits = u64::from(row) << (CENTRES[0] - u32::from(centre.column()))
            | u64::from(column) << (CENTRES[1] - u32::from(centre.row()));
        Lines { centre, bits }
    }

    /// The first occupied cell in each direction of `STRAIGHT`, and then the second. They may be wall.
    #[inline(always)]
    pub(super) fn blockers(&self, square: Square) -> [[Square; 4]; 2] {
        const EACH_BYTE: u32 = 0x0101_0101;
        let places = |at: u8, line: u16| {
            u32::from_le_bytes(BLOCKERS[usize::from(at)][usize::from(line >> MARGIN) % (1 << LENGTH)])
        };
        let (row, column) = self.occupancy(square);
        let file = (places(square.rank(), column) << 4 | (u32::from(square.column()) * EACH_BYTE)).to_le_bytes();
        let rank = (places(square.file(), row) | (u32::from(square.0 & 0xf0) * EACH_BYTE)).to_le_bytes();
        [
            [Square(file[0]), Square(file[1]), Square(rank[0]), Square(rank[1])],
            [Square(file[2]), Square(file[3]), Square(rank[2]), Square(rank[3])],
        ]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::board::Square;
    use crate::board::attacks::STRAIGHT;
    use crate::board::testing::{random_position, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn lines_say_what_a_walk_along_them_finds(position in random_position()) {
            for from in Square::all() {
                let mut counts = [None; 256];
                for (direction, step) in STRAIGHT.into_iter().enumerate() {
                    let (mut to, mut blockers) = (from, Vec::new());
                    while blockers.len() < 2 || to.is_on_board() {
                        to = to.offset(step);
                        counts[to.index()] = Some(blockers.len() as u32);
                        blockers.extend(Some(to).filter(|&to| !position.cell(to).is_empty()));
                    }
                    prop_assert_eq!(position.blockers(from).map(|squares| squares[direction]), &blockers[..2]);
                }
                for to in Square::all() {
                    let found = position.lines_through(from).pieces_before(to);
                    prop_assert!(counts[to.index()].map_or(found > 2, |count| found == count), "{}{}", from, to);
                }
            }
        }
    }
}
