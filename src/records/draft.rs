//! A game as a file has it, before anything is known to be legal.

use super::notation::MoveText;
use super::result::{self, Stated, result_text};
use super::tree::Tree;
use super::{NodeId, ReadError, tags};
use crate::board::{Color, Move, Piece, PieceKind, Setup, Square, excerpt};
use crate::rules::Outcome;

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) mv: MoveText,
    /// Empty in a binary format.
    pub(super) text: &'a str,
    pub(super) line: usize,
}

impl Written<'_> {
    /// A move between two numbered squares, which are `None` if they are off the board.
    pub(super) fn between(from: Option<Square>, to: Option<Square>, line: usize) -> Written<'static> {
        let mv = from.zip(to).map_or(MoveText::Unreadable, |(from, to)| MoveText::Exact(Move::new(from, to)));
        Written { mv, text: "", line }
    }
}

pub(super) struct Draft<'a> {
    /// Where the game starts in its input.
    pub(super) line: usize,
    pub(super) tags: Vec<(String, String)>,
    pub(super) result: Option<Outcome>,
    pub(super) setup: Setup,
    pub(super) setup_line: usize,
    /// If not, the moves decide who starts.
    pub(super) side_is_certain: bool,
    /// Position lines count ranks from 0, whatever else would be legal.
    pub(super) ranks_are_certain: bool,
    pub(super) tree: Tree<Written<'a>>,
    /// Damage that leaves the main line whole.
    pub(super) flaws: Vec<ReadError>,
    pub(super) warnings: Vec<ReadError>,
}

impl Draft<'_> {
    /// A game from the standard start.
    pub(super) fn new(line: usize) -> Self {
        Draft {
            line,
            tags: Vec::new(),
            result: None,
            setup: Setup::start(),
            setup_line: line,
            side_is_certain: true,
            ranks_are_certain: false,
            tree: Tree::new(Written::between(None, None, line)),
            flaws: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Keeps a field of a format that lists every field, used or not.
    pub(super) fn add_field(&mut self, name: &str, value: &str) {
        let value = tags::one_line(value);
        if !value.is_empty() && !tags::is_derived(name) {
            self.tags.push((name.to_owned(), value));
        }
    }

    /// Takes the value of a field for the result. What that says besides is kept as a comment on the game.
    pub(super) fn state_result(&mut self, value: &str, line: usize) {
        let Stated { result, manner } = result::stated(value).unwrap_or_else(|| {
            let cause = format!("the result '{}' is not understood, so it is kept as a comment", excerpt(value));
            add_flaw(&mut self.warnings, ReadError::new(line, cause));
            Stated { result: None, manner: value }
        });
        self.tree.add_comment(NodeId::ROOT, if manner.is_empty() { "" } else { value });
        self.add_result(result, line);
    }

    /// The first result stands.
    pub(super) fn add_result(&mut self, result: Option<Outcome>, line: usize) {
        if self.result.zip(result).is_some_and(|(first, later)| first != later) {
            let (first, later) = (result_text(self.result), result_text(result));
            let cause = format!("the result is given as {first} and then as {later}; {first} is kept");
            add_flaw(&mut self.warnings, ReadError::new(line, cause));
        }
        self.result = self.result.or(result);
    }

    pub(super) fn add_flaw(&mut self, flaw: ReadError) {
        add_flaw(&mut self.flaws, flaw);
    }

    /// Sets up the board from the squares of all 32 pieces, in the order that XQF and DhtmlXQ share.
    pub(super) fn place_armies(&mut self, squares: impl Iterator<Item = Option<Square>>) -> Result<(), ReadError> {
        use PieceKind::{Advisor as A, Cannon as C, Chariot as R, Elephant as E, Horse as H, King as K, Pawn as P};
        let army = |color| [R, H, E, A, K, A, E, H, R, C, C, P, P, P, P, P].map(|kind| Piece { color, kind });
        self.setup = Setup::empty();
        for (piece, square) in Color::BOTH.into_iter().flat_map(army).zip(squares) {
            let Some(square) = square else { continue };
            if self.setup.get(square).is_some() {
                return Err(ReadError::new(self.setup_line, format!("impossible position: two pieces on {square}")));
            }
            self.setup.set(square, Some(piece));
        }
        Ok(())
    }
}

/// More reports than these about one game would help nobody.
pub(super) fn add_flaw(flaws: &mut Vec<ReadError>, flaw: ReadError) {
    const MOST: usize = 20;
    if flaws.len() < MOST {
        flaws.push(flaw);
    }
}

/// The square at a column from Red's left and a row from Black's side.
pub(super) fn square_from_top(column: u8, row: u8) -> Option<Square> {
    Square::new(column, 9_u8.checked_sub(row)?)
}
