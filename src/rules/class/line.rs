//! A short line of play that can be copied.

use std::ops::Deref;

use crate::board::Move;

const LONGEST: usize = 11;

/// Moves past the first few are dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    moves: [Move; LONGEST],
    length: u8,
}

impl Line {
    pub(super) const EMPTY: Line = Line { moves: [Move::NONE; LONGEST], length: 0 };

    pub(super) fn preceded_by(mut self, mv: Move) -> Line {
        self.moves.rotate_right(1);
        self.moves[0] = mv;
        Line { length: (self.length + 1).min(LONGEST as u8), ..self }
    }
}

impl Default for Line {
    fn default() -> Line {
        Line::EMPTY
    }
}

impl Deref for Line {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..usize::from(self.length)]
    }
}
