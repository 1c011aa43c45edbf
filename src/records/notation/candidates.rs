//! The moves that a written move may mean.

use crate::board::Move;

/// The moves that a text may mean: at most one for each piece of a kind.
#[derive(Clone, Copy)]
pub(in crate::records) struct Candidates {
    moves: [Move; 5],
    len: usize,
}

impl FromIterator<Move> for Candidates {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Candidates {
        let mut list = Candidates { moves: [Move::NONE; 5], len: 0 };
        for (slot, mv) in list.moves.iter_mut().zip(moves) {
            *slot = mv;
            list.len += 1;
        }
        list
    }
}

impl std::ops::Deref for Candidates {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}
