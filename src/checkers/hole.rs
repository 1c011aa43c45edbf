//! The 121 holes of the star: their names, neighbours and distances.

use std::fmt;
use std::str::FromStr;

use super::{Color, quoted};

/// The holes in each row, from the top.
pub(super) const ROWS: [u8; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
pub(super) const HOLES: usize = 121;
/// The length of a table by hole. A power of two spares the bounds checks.
pub(super) const CELLS: usize = 128;
/// The marbles of a player, and the holes of a corner.
pub(super) const MARBLES: usize = 10;

/// Holes are numbered as a page is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hole(u8);

/// From the centre: half steps to the right, and rows down.
type Point = (i32, i32);

const DIRECTIONS: [Point; 6] = [(-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1)];

static POINTS: [Point; HOLES] = {
    let (mut points, mut hole, mut row, mut place) = ([(0, 0); HOLES], 0, 0, 0);
    while hole < HOLES {
        points[hole] = (2 * place + 1 - ROWS[row] as i32, row as i32 - 8);
        (hole, place) = (hole + 1, place + 1);
        if place == ROWS[row] as i32 {
            (row, place) = (row + 1, 0);
        }
    }
    points
};

static RAYS: [[[Hole; 2]; 6]; CELLS] = {
    let (mut rays, mut entry) = ([[[Hole::OFF; 2]; 6]; CELLS], 0);
    while entry < 6 * HOLES {
        let ((x, y), (across, down)) = (POINTS[entry / 6], DIRECTIONS[entry % 6]);
        rays[entry / 6][entry % 6] = [Hole::at((x + across, y + down)), Hole::at((x + 2 * across, y + 2 * down))];
        entry += 1;
    }
    rays
};

/// Each corner's holes, from its tip.
static CORNERS: [[Hole; MARBLES]; 6] = {
    let (mut corners, mut entry) = ([[Hole::OFF; MARBLES]; 6], 0);
    while entry < 6 * MARBLES {
        let (corner, place) = (entry / MARBLES, entry % MARBLES);
        corners[corner][place] = Hole::of_index(HOLES - 1 - place).turned(corner);
        entry += 1;
    }
    corners
};

static OWNERS: [Option<Color>; CELLS] = {
    let (mut owners, mut entry) = ([None; CELLS], 0);
    while entry < 6 * MARBLES {
        owners[CORNERS[entry / MARBLES][entry % MARBLES].index()] = Some(Color::ALL[entry / MARBLES]);
        entry += 1;
    }
    owners
};

impl Hole {
    /// Where every ray that leaves the star ends.
    pub(super) const OFF: Hole = Hole(HOLES as u8);

    pub(crate) fn all() -> impl Iterator<Item = Hole> {
        (0..HOLES).map(Hole::of_index)
    }

    pub(super) const fn of_index(index: usize) -> Hole {
        Hole(index as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub(super) const fn point(self) -> Point {
        POINTS[self.index()]
    }

    const fn at((x, y): Point) -> Hole {
        let (mut first, mut row) = (0, 0);
        while row < ROWS.len() {
            let length = ROWS[row] as i32;
            if row as i32 - 8 == y && x.abs() < length {
                return Hole((first + (x + length - 1) / 2) as u8);
            }
            (first, row) = (first + length, row + 1);
        }
        Hole::OFF
    }

    /// Where the hole goes when the board is turned clockwise by that many corners.
    pub(super) const fn turned(self, corners: usize) -> Hole {
        let (x, y) = self.point();
        if corners == 0 { self } else { Hole::at(((x - 3 * y) / 2, (x + y) / 2)).turned(corners - 1) }
    }

    /// In each direction, the neighbour and the hole beyond it.
    pub(super) fn rays(self) -> &'static [[Hole; 2]; 6] {
        &RAYS[self.index()]
    }

    /// Whose corner it lies in.
    pub(super) fn corner(self) -> Option<Color> {
        OWNERS[self.index()]
    }

    /// The steps from here to the far tip of the corner that `color` makes for.
    pub(super) const fn steps_left(self, color: Color) -> i32 {
        let ((x, y), (tip_x, tip_y)) = (self.point(), color.goal()[0].point());
        let (across, rows) = ((x - tip_x).abs(), (y - tip_y).abs());
        if across > rows { (across + rows) / 2 } else { rows }
    }
}

impl Color {
    pub(super) const fn home(self) -> &'static [Hole; MARBLES] {
        &CORNERS[self as usize]
    }

    pub(super) const fn goal(self) -> &'static [Hole; MARBLES] {
        self.opposite().home()
    }
}

pub(super) fn row_letter(row: usize) -> char {
    char::from(b'a' + row as u8)
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (x, y) = self.point();
        let row = (y + 8) as usize;
        write!(f, "{}{}", row_letter(row), (x + i32::from(ROWS[row]) + 1) / 2)
    }
}

impl FromStr for Hole {
    type Err = String;

    fn from_str(text: &str) -> Result<Hole, String> {
        let refuse = |cause: &str| format!("{} is not a hole: {cause}", quoted(text));
        let row = (0..ROWS.len()).find(|&row| text.starts_with(|c: char| c.eq_ignore_ascii_case(&row_letter(row))));
        let row = row.ok_or_else(|| refuse("the rows are a to q"))?;
        let place = text[1..].parse::<u8>().ok().filter(|place| (1..=ROWS[row]).contains(place));
        let place = place.ok_or_else(|| refuse(&format!("row {} has holes 1 to {}", row_letter(row), ROWS[row])))?;
        Ok(Hole(ROWS[..row].iter().sum::<u8>() + place - 1))
    }
}
