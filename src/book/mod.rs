//! The opening book: its text format, looking up a position, and choosing a move.
//!
//! A book is keyed by position, so transpositions and mirror images share their moves. `book/README.md` has the format.

mod choice;
#[cfg(feature = "cli")]
mod lines;
mod mirrored;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;
#[cfg(feature = "cli")]
mod write;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::{Move, Position};

pub use text::BookError;

pub(crate) use choice::{Books, Randomness};
pub(crate) use mirrored::Mirrored;

/// A move of a position, and how it has done for the side that plays it. [`Book`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub mv: Move,
    /// Its share of the choice. A move of weight 0 is never played, and only leads to the answers to it.
    pub weight: u32,
    /// Wins, draws and losses.
    pub results: [u32; 3],
}

impl BookMove {
    /// How many games it was played in.
    pub fn games(&self) -> u64 {
        self.results.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn points(&self) -> f64 {
        f64::from(self.results[0]) + f64::from(self.results[1]) / 2.0
    }

    /// The points for each game, if there are any games.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}

/// An opening book. It is read from a file that `hanxin book build` wrote, or from that text. The default is empty.
///
/// ```
/// use hanxin::{Book, Position};
///
/// let book: Book = "hanxin-book 1\nh2e2 3\n h9g7\nc3c4 1".parse()?;
/// assert_eq!(book.moves(&Position::start())[0].mv.to_string(), "h2e2");
/// assert!(Book::built_in().moves(&Position::start()).len() > 2);
/// # Ok::<(), hanxin::BookError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "polyglot", alias = "opening")]
pub struct Book {
    /// Where its lines start.
    pub(crate) roots: Vec<Position>,
    /// By `Mirrored::key`, turned by `Mirrored::orient`.
    pub(crate) entries: HashMap<u64, Vec<BookMove>>,
}

impl Book {
    /// The book that is compiled into the program. It is read when it is first needed.
    pub fn built_in() -> &'static Book {
        static BUILT_IN: LazyLock<Book> =
            LazyLock::new(|| Book::parse(include_str!("../../book/hanxin.book")).expect("the built-in book is tested"));
        &BUILT_IN
    }

    /// The position's moves, heaviest first. All are legal, even if two positions share a key.
    #[doc(alias = "find_all", alias = "probe")]
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        self.moves_at(&Mirrored::new(position))
    }

    pub(crate) fn moves_at(&self, at: &Mirrored) -> Vec<BookMove> {
        let stored = self.entries.get(&at.key()).into_iter().flatten();
        let mut moves: Vec<BookMove> = stored.map(|entry| BookMove { mv: at.orient(entry.mv), ..*entry }).collect();
        moves.retain(|entry| at.position.is_legal(entry.mv));
        moves.sort_by_key(|entry| std::cmp::Reverse((entry.weight, entry.games(), entry.mv.bits())));
        moves
    }
}
