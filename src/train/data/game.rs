//! A self-play game, and the body of its record.

use crate::board::{Color, Move, Position, Square};
use crate::rules::Outcome;

const OUTCOMES: [Option<Outcome>; 4] =
    [Some(Outcome::Win(Color::Black)), Some(Outcome::Draw), Some(Outcome::Win(Color::Red)), None];
/// These are added to the outcome's number.
const SHALLOW: u8 = 4;
const HAS_TREE_POSITIONS: u8 = 8;

/// A game in which every move was searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoredGame {
    pub(in crate::train) start: Position,
    /// Each move, with the search's score for the side that played it.
    pub(crate) plies: Vec<(Move, i16)>,
    /// `None` if it was left unfinished.
    pub(in crate::train) outcome: Option<Outcome>,
    /// Whether its searches were too short to teach the policy, or to end a refit.
    pub(in crate::train) is_shallow: bool,
    /// Quiet positions that its searches met off its line, each with the score of a search of its own.
    pub(in crate::train) tree_positions: Vec<(Position, i16)>,
}

/// Every `of`th position of a game, from `first`. Tree positions are numbered on from the plies, which spreads them
/// evenly over the slices, however few a game has.
#[derive(Clone, Copy)]
pub(in crate::train) struct Slice {
    pub(in crate::train) first: usize,
    pub(in crate::train) of: usize,
}

impl Slice {
    pub(in crate::train) const WHOLE: Slice = Slice { first: 0, of: 1 };

    #[inline(always)]
    pub(in crate::train) fn holds(self, number: usize) -> bool {
        number % self.of == self.first
    }
}

/// A body, cut into its parts.
struct Parts<'a> {
    flags: u8,
    start: &'a [u8],
    plies: &'a [[u8; 4]],
    tree_positions: &'a [u8],
}

impl Parts<'_> {
    fn of(body: &[u8]) -> Option<Parts<'_>> {
        let (&flags, rest) = body.split_first()?;
        let (start, rest) = split_fen(rest)?;
        let (plies, tree_positions) = if flags & HAS_TREE_POSITIONS == 0 {
            (rest, &[][..])
        } else {
            let (&count, rest) = rest.split_first_chunk()?;
            rest.split_at_checked(4 * usize::from(u16::from_le_bytes(count)))?
        };
        let (plies, []) = plies.as_chunks() else { return None };
        Some(Parts { flags, start, plies, tree_positions })
    }
}

fn split_fen(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first()?;
    rest.split_at_checked(usize::from(length))
}

fn parse_fen(fen: &[u8]) -> Option<Position> {
    std::str::from_utf8(fen).ok()?.parse().ok()
}

fn write_fen(body: &mut Vec<u8>, position: &Position) {
    let fen = position.to_string();
    body.push(fen.len() as u8);
    body.extend(fen.bytes());
}

/// The first version that can hold a record's body.
pub(super) fn version_of(body: &[u8]) -> u32 {
    match body[0] {
        0..=2 => 1,
        3..HAS_TREE_POSITIONS => 2,
        _ => 3,
    }
}

/// How many moves a record's body has.
pub(super) fn plies_of(body: &[u8]) -> u16 {
    Parts::of(body).map_or(0, |parts| parts.plies.len() as u16)
}

pub(super) fn is_shallow(body: &[u8]) -> bool {
    body.first().is_some_and(|flags| flags & SHALLOW != 0)
}

impl ScoredGame {
    pub(in crate::train) fn to_body(&self) -> Vec<u8> {
        let outcome = OUTCOMES.iter().position(|&outcome| outcome == self.outcome).unwrap_or(1) as u8;
        let mut body = vec![outcome + SHALLOW * u8::from(self.is_shallow)];
        write_fen(&mut body, &self.start);
        if !self.tree_positions.is_empty() {
            body[0] += HAS_TREE_POSITIONS;
            body.extend((self.plies.len() as u16).to_le_bytes());
        }
        for &(mv, score) in &self.plies {
            body.extend([mv.from(), mv.to()].map(|square| square.rank() * 9 + square.file()));
            body.extend(score.to_le_bytes());
        }
        for (position, score) in &self.tree_positions {
            write_fen(&mut body, position);
            body.extend(score.to_le_bytes());
        }
        body
    }

    /// Reads a record's body, with the tree positions of one slice, since they are slow to parse. Whether its moves are
    /// legal is for whoever plays them to check.
    pub(in crate::train) fn from_body(body: &[u8], slice: Slice) -> Option<ScoredGame> {
        let Parts { flags, start, plies, tree_positions: mut unread } = Parts::of(body)?;
        let square = |number: u8| Square::new(number % 9, number / 9);
        let ply = |&[from, to, low, high]: &[u8; 4]| {
            Some((Move::new(square(from)?, square(to)?), i16::from_le_bytes([low, high])))
        };
        let (mut tree_positions, mut counted) = (Vec::new(), plies.len());
        while !unread.is_empty() {
            let (fen, rest) = split_fen(unread)?;
            let (&score, rest) = rest.split_first_chunk()?;
            if slice.holds(counted) {
                tree_positions.push((parse_fen(fen)?, i16::from_le_bytes(score)));
            }
            (unread, counted) = (rest, counted + 1);
        }
        Some(ScoredGame {
            start: parse_fen(start)?,
            plies: plies.iter().map(ply).collect::<Option<_>>()?,
            outcome: *OUTCOMES.get(usize::from(flags & !(SHALLOW | HAS_TREE_POSITIONS)))?,
            is_shallow: flags & SHALLOW != 0,
            tree_positions,
        })
    }
}
