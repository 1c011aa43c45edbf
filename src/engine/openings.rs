//! Playing from the opening books.

use super::Engine;
use crate::board::Move;
use crate::book::Book;
use crate::rules::Game;
use crate::search::Limits;

impl Engine {
    /// Sets the books for [`Engine::book_move`]. The first that has a move decides. With none, the built-in one does.
    pub fn set_books(&mut self, books: Vec<Book>) {
        self.books.chosen = books;
    }

    /// A book move, chosen at random by its weight. A search never looks at the books by itself.
    ///
    /// ```
    /// let mut engine = hanxin::Engine::new();
    /// engine.set_books(vec!["hanxin-book 1\ng0e2".parse()?]);
    /// assert_eq!(engine.book_move(&hanxin::Game::default()), Some("g0e2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn book_move(&mut self, game: &Game) -> Option<Move> {
        self.books.choose(game, self.settings.rules, &[])
    }

    /// Narrows a search for a move to play to a book move, if there is one. A glance at it still gives a score and a line.
    pub(crate) fn consult_book(&mut self, game: &Game, limits: Limits) -> Limits {
        if self.settings.multipv > 1 || !limits.only.is_empty() || limits.mate.is_some() {
            return limits;
        }
        match self.books.choose(game, self.settings.rules, &limits.banned) {
            Some(mv) => Limits { only: vec![mv], depth: Some(limits.depth.unwrap_or(u32::MAX).min(4)), ..limits },
            None => limits,
        }
    }

    /// Reads the built-in book now, rather than on the clock of the first move.
    pub(crate) fn prepare_book(&self) {
        if self.books.chosen.is_empty() {
            Book::built_in();
        }
    }
}
