//! The opening book: its text format, looking up a position, and choosing a move.
//!
//! A book is keyed by position, so transpositions and mirror images share their moves. `book/README.md` has the format.

mod choice;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::{Move, Position};

pub(crate) use choice::{Randomness, Shelf};

/// A move of a position, and how it has done for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BookMove {
    pub(crate) mv: Move,
    /// Its share of the choice. A move of weight 0 is never played, and only leads to the answers to it.
    pub(crate) weight: u32,
    /// Wins, draws and losses.
    pub(crate) results: [u32; 3],
}

impl BookMove {
    pub(crate) fn games(&self) -> u64 {
        self.results.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn points(&self) -> f64 {
        f64::from(self.results[0]) + f64::from(self.results[1]) / 2.0
    }

    /// The points for each game, if there are any games.
    pub(crate) fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}

/// A position beside its mirror image, which gives both one key.
#[derive(Clone)]
pub(crate) struct Mirrored {
    pub(crate) position: Position,
    image: Position,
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

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Book {
    /// Where its lines start.
    pub(crate) roots: Vec<Position>,
    /// By `Mirrored::key`, turned by `Mirrored::orient`.
    pub(crate) entries: HashMap<u64, Vec<BookMove>>,
}

impl Book {
    /// The book that is compiled into the program. It is read when it is first needed.
    pub(crate) fn built_in() -> &'static Book {
        static BUILT_IN: LazyLock<Book> =
            LazyLock::new(|| Book::parse(include_str!("../../book/hanxin.book")).expect("the built-in book is tested"));
        &BUILT_IN
    }

    /// The position's moves, heaviest first. All are legal, even if two positions share a key.
    pub(crate) fn moves(&self, at: &Mirrored) -> Vec<BookMove> {
        let stored = self.entries.get(&at.key()).into_iter().flatten();
        let mut moves: Vec<BookMove> = stored.map(|entry| BookMove { mv: at.orient(entry.mv), ..*entry }).collect();
        moves.retain(|entry| at.position.is_legal(entry.mv));
        moves.sort_by_key(|entry| std::cmp::Reverse((entry.weight, entry.games(), entry.mv.bits())));
        moves
    }
}
