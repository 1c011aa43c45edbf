//! The one game tree that every format is read into.

use std::iter::successors;

use super::tags;
use super::tree::{NodeId, Tree};
use crate::board::{IllegalMove, Move, Position};
use crate::rules::{Game, Outcome};

/// A game with its tags, start position, comments, variations and result. Every move in it is legal.
///
/// ```
/// use hanxin::{NodeId, Notation, Position, Record};
///
/// let mut record = Record::new(Position::start());
/// record.set_tag("Red", "韩信");
/// let cannon = record.play(NodeId::ROOT, "h2e2".parse()?)?;
/// record.add_comment(cannon, "The central cannon.");
/// record.play(cannon, "h9g7".parse()?)?;
/// record.play(cannon, "h7e7".parse()?)?; // A second move from one node starts a variation.
/// assert!(record.to_pgn(Notation::Wxf).contains("1. C2.5 {The central cannon.} 1... H8+7\n(1... C8.5)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "pgn", alias = "GameNode")]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) tree: Tree<Move>,
    pub(super) result: Option<Outcome>,
    /// Where `play` last arrived, so that adding a line does not replay it for every move.
    tip: Option<Box<(NodeId, Position)>>,
}

impl Record {
    /// A record with no tags, moves or result.
    pub fn new(start: Position) -> Record {
        Record { tags: Vec::new(), start, tree: Tree::new(Move::NONE), result: None, tip: None }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    pub(super) fn has_standard_start(&self) -> bool {
        self.start == Position::start() && self.start.halfmove_clock() == 0 && self.start.move_number() == 1
    }

    /// The result that the record states, which the moves need not show.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// Sets the result, or makes it unknown.
    pub fn set_result(&mut self, result: Option<Outcome>) {
        self.result = result;
    }

    /// The tags' names and values, in order. The result and the start position are not among them.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag. `Game`, `Result`, `FEN`, `SetUp` and `Format` are ignored: they follow from the rest of the record.
    pub fn set_tag(&mut self, name: &str, value: impl AsRef<str>) {
        let value = tags::one_line(value.as_ref());
        match self.tags.iter_mut().find(|(other, _)| other.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value,
            None if tags::is_derived(name) => {}
            None => self.tags.push((name.to_owned(), value)),
        }
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().map(|node| self.tree.value(node))
    }

    /// The node after each move of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.tree.line(NodeId::ROOT).skip(1)
    }

    /// The main line as a game, which can be ruled on or searched.
    pub fn game(&self) -> Game {
        self.game_to(usize::MAX)
    }

    /// The main line's first plies as a game.
    pub(crate) fn game_to(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        for mv in self.moves().take(plies) {
            game.play(mv).expect("a record holds only legal moves");
        }
        game
    }

    /// The nodes one move on from `node`: first the one that continues its line, then the variations.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(node)
    }

    /// The node one move before `node`, unless that is the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    /// The move that leads to `node`, unless that is the root.
    pub fn move_to(&self, node: NodeId) -> Option<Move> {
        self.parent(node).map(|_| self.tree.value(node))
    }

    /// The position at `node`. It is found by playing the moves that lead there.
    pub fn position_at(&self, node: NodeId) -> Position {
        let path = successors(Some(node), |&node| self.parent(node));
        let moves: Vec<Move> = path.filter_map(|node| self.move_to(node)).collect();
        let mut position = self.start.clone();
        for &mv in moves.iter().rev() {
            position.make(mv);
        }
        position
    }

    /// Adds a move after `node`, and returns the new node. If `node` has a move already, this starts a variation.
    pub fn play(&mut self, node: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let mut tip = match self.tip.take() {
            Some(tip) if tip.0 == node => tip,
            _ => Box::new((node, self.position_at(node))),
        };
        tip.1.play(mv)?;
        tip.0 = self.tree.push(node, mv);
        Ok(self.tip.insert(tip).0)
    }

    /// The comment after the move that leads to `node`, or at the root the comment on the game. It may be empty.
    pub fn comment(&self, node: NodeId) -> &str {
        self.tree.notes(node).map_or("", |notes| &notes.comment)
    }

    /// Adds to the comment at `node`, on a new line if there is one already.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        self.tree.add_comment(node, text);
    }

    /// The comment ahead of the move that leads to `node`, with which a variation may open. It may be empty.
    pub fn introduction(&self, node: NodeId) -> &str {
        self.tree.notes(node).map_or("", |notes| &notes.introduction)
    }

    /// PGN's numeric annotation glyphs for the move that leads to `node`: 1 to 6 are `!`, `?`, `!!`, `??`, `!?`, `?!`.
    pub fn glyphs(&self, node: NodeId) -> &[u8] {
        self.tree.notes(node).map_or(&[], |notes| &notes.glyphs)
    }

    /// Adds a numeric annotation glyph to the move that leads to `node`.
    pub fn add_glyph(&mut self, node: NodeId, glyph: u8) {
        self.tree.notes_mut(node).glyphs.push(glyph);
    }
}

/// The game's moves become the main line. The result is left unknown.
impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new(game.start().clone());
        game.moves().fold(NodeId::ROOT, |node, mv| record.tree.push(node, mv));
        record
    }
}
