//! One key for a position and its mirror image.

use crate::board::{Move, Position};

/// A position beside its mirror image, which gives both one key.
#[derive(Clone)]
pub(crate) struct Mirrored {
    pub(crate) position: Position,
    pub(super) image: Position,
}

impl Mirrored {
    pub(crate) fn new(position: &Position) -> Mirrored {
        Mirrored { position: position.clone(), image: position.mirrored() }
    }

    /// Plays a legal move.
    pub(crate) fn make(&mut self, mv: Move) {
        self.position.make(mv);
        self.image.make(mv.mirrored());
    }

    pub(crate) fn after(&self, mv: Move) -> Mirrored {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    pub(crate) fn key(&self) -> u64 {
        self.position.key().min(self.image.key())
    }

    /// Turns a move of this position into the one stored under its key, or back.
    pub(crate) fn orient(&self, mv: Move) -> Move {
        if self.image.key() < self.position.key() { mv.mirrored() } else { mv }
    }

    /// Whether the position is its own mirror image.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.image.key() == self.position.key()
    }

    /// Whether two moves are one, or are mirror images in a position that is its own.
    pub(crate) fn is_same_move(&self, a: Move, b: Move) -> bool {
        a == b || (self.is_symmetric() && a == b.mirrored())
    }
}
