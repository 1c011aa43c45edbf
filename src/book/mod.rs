//! The opening book: its text format, looking up a position, and choosing a move.
//!
//! A book is keyed by position, so transpositions and mirror images share their moves. `book/README.md` has the format.

mod choice;
mod entry;
mod error;
pub(crate) mod foreign;
#[cfg(feature = "cli")]
mod lines;
mod load;
mod mirrored;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;
#[cfg(feature = "cli")]
mod write;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::board::Position;

pub use entry::BookMove;
pub use error::BookError;

pub(crate) use choice::{Books, Randomness};
pub(crate) use mirrored::Mirrored;

/// An opening book. It is read from the text that `hanxin book build` writes, or [loaded](Book::load) from a file of
/// that or of another program's. The default is empty.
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
    /// If it is there, it has all the moves.
    foreign: Option<Arc<foreign::Foreign>>,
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

    /// A part of another program's book that cannot be read has no moves.
    pub(crate) fn moves_at(&self, at: &Mirrored) -> Vec<BookMove> {
        self.try_moves_at(at).inspect_err(|error| log::error!("{error}")).unwrap_or_default()
    }

    pub(crate) fn try_moves_at(&self, at: &Mirrored) -> Result<Vec<BookMove>, BookError> {
        let stored = self.entries.get(&at.key()).into_iter().flatten();
        let mut moves: Vec<BookMove> = stored.map(|entry| BookMove { mv: at.orient(entry.mv), ..*entry }).collect();
        if let Some(book) = &self.foreign {
            moves.extend(book.moves(at).map_err(|cause| BookError::new(&book.path, None, cause))?);
        }
        moves.retain(|entry| at.position.is_legal(entry.mv));
        moves.sort_by_key(|entry| std::cmp::Reverse((entry.weight, entry.games(), entry.mv.bits())));
        Ok(moves)
    }
}
