//! Reading and writing single moves.

mod algebraic;
mod chinese;
mod relative;
#[cfg(test)]
mod tests;
mod wxf;

use algebraic::Algebraic;
pub(super) use chinese::{is_direction, kind_of_glyph};
use relative::Relative;

use crate::board::{Color, IllegalMove, Move, Position, Ranks, excerpt};

/// The marks that stand for PGN's annotation glyphs 1 to 6.
pub(super) const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A way to write moves.
///
/// ```
/// use hanxin::{Notation, Position};
///
/// let position = Position::start();
/// let mv = Notation::read(&position, "炮二平五")?;
/// assert_eq!(mv.to_string(), "h2e2");
/// assert_eq!(Notation::Wxf.write(&position, mv), "C2.5");
/// # Ok::<(), hanxin::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Two squares: `h0g2`.
    #[default]
    Iccs,
    /// Simplified characters: `马二进三`.
    Chinese,
    /// Traditional characters: `馬二進三`.
    Traditional,
    /// The World Xiangqi Federation's letters and signs: `H2+3`.
    Wxf,
}

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl Notation {
    /// Writes a move so that it fits no other legal move. An illegal move is written in ICCS.
    pub fn write(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        if position.is_legal(mv) { self } else { Notation::Iccs }.write_legal(position, mv, &mut text);
        text
    }

    /// Writes moves that are played one after another, such as a principal variation. It stops at an illegal one.
    pub fn write_line(self, position: &Position, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut position = position.clone();
        let texts = moves.into_iter().map_while(|mv| {
            let text = self.write(&position, mv);
            position.play(mv).ok().map(|()| text)
        });
        texts.collect()
    }

    /// Finds the legal move that a text names, in any of the notations or in SAN with ranks from 0.
    pub fn read(position: &Position, text: &str) -> Result<Move, NotationError> {
        let text = text.trim();
        let written = MoveText::scan(text).filter(|&(_, length)| length == text.len());
        let written = written.map_or(MoveText::Unreadable, |(written, _)| written);
        match *written.matches(position, Ranks::FromZero) {
            [mv] => Ok(mv),
            [one, other, ..] => Err(NotationError(ambiguity(text, one, other))),
            [] => Err(NotationError(written.refusal(text, position, Ranks::FromZero))),
        }
    }

    pub(super) fn write_legal(self, position: &Position, mv: Move, out: &mut String) {
        match (self, position.piece_at(mv.from())) {
            (Notation::Iccs, _) | (_, None) => out.push_str(&mv.to_string()),
            (Notation::Wxf, Some(piece)) => wxf::write(position, piece, mv, out),
            (_, Some(piece)) => chinese::write(position, piece, mv, self == Notation::Traditional, out),
        }
    }
}

/// A move as it was written, which only a position can turn into a `Move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveText {
    /// Two squares of a format that numbers them in one way only.
    Exact(Move),
    /// ICCS or SAN.
    Algebraic(Algebraic),
    /// Chinese or WXF.
    Relative(Relative),
    /// Something that stands where a move should.
    Unreadable,
}

/// The moves that a text may mean: at most one for each piece of a kind.
#[derive(Clone, Copy)]
pub(super) struct Candidates {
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

impl MoveText {
    /// The move at the start of `text`, and its length in bytes.
    pub(super) fn scan(text: &str) -> Option<(MoveText, usize)> {
        if let Some((relative, length)) = chinese::scan(text) {
            return Some((MoveText::Relative(relative), length));
        }
        let (mut word, mut ends, mut count) = ([0; 12], [0; 13], 0);
        for c in text.chars().take(word.len()) {
            let narrow = narrow(c);
            if !narrow.is_ascii_graphic() {
                break;
            }
            (word[count], ends[count + 1]) = (narrow as u8, ends[count] + c.len_utf8());
            count += 1;
        }
        let word = &word[..count];
        let (written, rest) = match wxf::scan(word) {
            Some((relative, rest)) => (MoveText::Relative(relative), rest),
            None => algebraic::scan(word).map(|(algebraic, rest)| (MoveText::Algebraic(algebraic), rest))?,
        };
        let runs_on = match rest {
            [b'/', b'*', ..] | [] => false,
            [next, ..] => next.is_ascii_alphanumeric() || b"/_-+=".contains(next),
        };
        (!runs_on).then(|| (written, ends[count - rest.len()]))
    }

    /// The legal moves that fit.
    pub(super) fn matches(self, position: &Position, ranks: Ranks) -> Candidates {
        let legal: Candidates =
            self.candidates(position, ranks).iter().copied().filter(|&mv| position.is_legal(mv)).collect();
        if legal.len() < 2 {
            return legal;
        }
        let is_usual = |mv: &&Move| match self {
            MoveText::Algebraic(algebraic) => algebraic.usually_means(**mv),
            MoveText::Relative(relative) => relative.usually_means(position, **mv),
            MoveText::Exact(_) | MoveText::Unreadable => false,
        };
        legal.iter().find(is_usual).map_or(legal, |&mv| Candidates::from_iter([mv]))
    }

    fn candidates(self, position: &Position, ranks: Ranks) -> Candidates {
        match self {
            MoveText::Exact(mv) => Candidates::from_iter([mv]),
            MoveText::Algebraic(algebraic) => algebraic.candidates(position, ranks),
            MoveText::Relative(relative) => relative.candidates(position),
            MoveText::Unreadable => Candidates::from_iter([]),
        }
    }

    /// Says why no legal move fits. `text` is empty for a binary format.
    pub(super) fn refusal(self, text: &str, position: &Position, ranks: Ranks) -> String {
        // Of two pieces, the one that comes nearer to making the move is the one that was meant.
        let obstacles = self.candidates(position, ranks);
        let obstacles = obstacles.iter().filter_map(|&mv| position.check_move(mv).err());
        let obstacle = obstacles.min_by_key(|cause| matches!(cause, IllegalMove::NotItsMove(_)));
        let cause = match (self, obstacle) {
            (MoveText::Exact(mv), Some(cause)) => return format!("{mv} is not legal here: {cause}"),
            (_, Some(cause)) => cause.to_string(),
            (MoveText::Algebraic(algebraic), None) => algebraic.why_none(ranks),
            (MoveText::Relative(relative), None) => relative.why_none(position),
            _ if text.is_empty() => return "a move leaves the board".to_owned(),
            _ => return format!("'{}' is not a move", excerpt(text)),
        };
        format!("{text} is not legal here: {cause}")
    }

    /// The side that the move seems to be of, where a file does not say who starts.
    pub(super) fn likely_side(self, text: &str, owner: impl Fn(Move) -> Option<Color>) -> Option<Color> {
        match self {
            MoveText::Exact(mv) => owner(mv),
            MoveText::Algebraic(algebraic) => algebraic.squares(Ranks::FromZero).and_then(owner),
            MoveText::Relative(_) => chinese::likely_side(text),
            MoveText::Unreadable => None,
        }
    }

    pub(super) fn is_san(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if algebraic.is_san())
    }

    pub(super) fn is_iccs(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if !algebraic.is_san())
    }

    pub(super) fn names_rank_ten(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if algebraic.names_rank_ten())
    }
}

pub(super) fn ambiguity(text: &str, one: Move, other: Move) -> String {
    format!("{text} is ambiguous: it may be {one} or {other}")
}

/// The ASCII character for a full-width one, or for a word processor's dash.
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => c,
    }
}
