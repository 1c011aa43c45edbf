//! A game as a file has it, before anything is known to be legal.

use super::notation::MoveText;
use super::result::{self, Stated, result_text};
use super::tree::Tree;
use super::{NodeId, ReadError, limits, tags};
use crate::board::{Color, Move, Piece, PieceKind, Ranks, Setup, Square, excerpt};
use crate::rules::Outcome;

/// A side's pieces, in the order that XQF and DhtmlXQ share.
pub(super) const ARMY: [PieceKind; 16] = {
    use PieceKind::{Advisor as A, Cannon as C, Chariot as R, Elephant as E, Horse as H, King as K, Pawn as P};
    [R, H, E, A, K, A, E, H, R, C, C, P, P, P, P, P]
};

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

/// What a format says of how its ranks are numbered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    Unknown,
    /// A `Format` tag says ICCS or SAN.
    Declared(Ranks),
    /// Position lines count from 0, whatever else would be legal.
    FromZero,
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
    pub(super) numbering: Numbering,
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
            numbering: Numbering::Unknown,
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

    /// Adds the main line of a game played online. Where the server let a king be taken, it ends before the slip.
    pub(super) fn add_played(&mut self, moves: impl IntoIterator<Item = [Option<Square>; 2]>) {
        let (mut moves, mut board) = (Vec::from_iter(moves.into_iter().take(limits::PLIES + 1)), self.setup.clone());
        let mut prey = None;
        for [from, to] in moves.iter().map_while(|&[from, to]| Some([from?, to?])) {
            prey = board.get(to);
            board.set(to, board.get(from));
            board.set(from, None);
        }
        if let Some(Piece { color, kind: PieceKind::King }) = prey {
            moves.truncate(moves.len().saturating_sub(2));
            self.result.get_or_insert(Outcome::Win(!color));
            let cause = format!("the last two plies are left out, since {color} left the king to be taken");
            self.warnings.push(ReadError::new(self.line, cause));
        }
        moves
            .into_iter()
            .fold(NodeId::ROOT, |node, [from, to]| self.tree.push(node, Written::between(from, to, self.line)));
    }

    /// Sets up the board from the squares of each side's `ARMY`.
    pub(super) fn place_armies(&mut self, squares: impl Iterator<Item = Option<Square>>) -> Result<(), ReadError> {
        let army = |color| ARMY.map(|kind| Piece { color, kind });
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
