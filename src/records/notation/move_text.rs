//! A move as text in any notation, and finding the legal moves that it may mean.

use super::algebraic::{self, Algebraic};
use super::relative::Relative;
use super::{Candidates, chinese, narrow, vietnamese, wxf};
use crate::board::{Color, IllegalMove, Move, Position, Ranks, excerpt};

/// A move as it was written, which only a position can turn into a `Move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::records) enum MoveText {
    /// Two squares of a format that numbers them in one way only.
    Exact(Move),
    /// ICCS or SAN.
    Algebraic(Algebraic),
    /// Chinese or WXF.
    Relative(Relative),
    /// Vietnamese. A move that could as well be WXF is this only once the whole game has shown it to be.
    Vietnamese(Relative),
    /// Something that stands where a move should.
    Unreadable,
}

impl MoveText {
    /// The move at the start of `text`, and its length in bytes.
    pub(in crate::records) fn scan(text: &str) -> Option<(MoveText, usize)> {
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
            None => match vietnamese::scan(word) {
                Some((relative, rest)) => (MoveText::Vietnamese(relative), rest),
                None => algebraic::scan(word).map(|(algebraic, rest)| (MoveText::Algebraic(algebraic), rest))?,
            },
        };
        let is_file = |letter: &u8| (b'a'..=b'i').contains(&letter.to_ascii_lowercase());
        let runs_on = match rest {
            [b'/', b'*', ..] | [] => false,
            // Some lists have nothing between their moves.
            [from, b'0'..=b'9', to, b'0'..=b'9', ..] if written.is_iccs() && is_file(from) && is_file(to) => false,
            [next, ..] => next.is_ascii_alphanumeric() || b"/_-+=".contains(next),
        };
        (!runs_on).then(|| (written, ends[count - rest.len()]))
    }

    /// The whole of `text` as a move in Vietnamese notation.
    pub(in crate::records) fn vietnamese(text: &str) -> Option<MoveText> {
        let word: String = text.chars().map(narrow).collect();
        vietnamese::scan(word.as_bytes()).filter(|(_, rest)| rest.is_empty()).map(|(mv, _)| MoveText::Vietnamese(mv))
    }

    /// Whether it makes sense in Vietnamese notation, if in any.
    pub(in crate::records) fn is_not_wxf(self) -> bool {
        match self {
            MoveText::Relative(relative) => relative.is_impossible(),
            other => matches!(other, MoveText::Vietnamese(_)),
        }
    }

    /// Whether it could as well be a label, as `a1` and `v1.2` could.
    pub(in crate::records) fn may_be_label(self) -> bool {
        self.is_san() || matches!(self, MoveText::Vietnamese(_))
    }

    /// The legal moves that fit.
    pub(in crate::records) fn matches(self, position: &Position, ranks: Ranks) -> Candidates {
        let legal: Candidates =
            self.candidates(position, ranks).iter().copied().filter(|&mv| position.is_legal(mv)).collect();
        if legal.len() < 2 {
            return legal;
        }
        let is_usual = |mv: &&Move| match self {
            MoveText::Algebraic(algebraic) => algebraic.usually_means(**mv),
            MoveText::Relative(relative) | MoveText::Vietnamese(relative) => relative.usually_means(position, **mv),
            MoveText::Exact(_) | MoveText::Unreadable => false,
        };
        legal.iter().find(is_usual).map_or(legal, |&mv| Candidates::from_iter([mv]))
    }

    fn candidates(self, position: &Position, ranks: Ranks) -> Candidates {
        match self {
            MoveText::Exact(mv) => Candidates::from_iter([mv]),
            MoveText::Algebraic(algebraic) => algebraic.candidates(position, ranks),
            MoveText::Relative(relative) | MoveText::Vietnamese(relative) => relative.candidates(position),
            MoveText::Unreadable => Candidates::from_iter([]),
        }
    }

    /// Says why no legal move fits. `text` is empty for a binary format.
    pub(in crate::records) fn refusal(self, text: &str, position: &Position, ranks: Ranks) -> String {
        // Of two pieces, the one that comes nearer to making the move is the one that was meant.
        let obstacles = self.candidates(position, ranks);
        let obstacles = obstacles.iter().filter_map(|&mv| position.check_move(mv).err());
        let obstacle = obstacles.min_by_key(|cause| matches!(cause, IllegalMove::NotItsMove(_)));
        let cause = match (self, obstacle) {
            (MoveText::Exact(mv), Some(cause)) => return format!("{mv} is not legal here: {cause}"),
            (_, Some(cause)) => cause.to_string(),
            (MoveText::Algebraic(algebraic), None) => algebraic.why_none(ranks),
            (MoveText::Relative(relative) | MoveText::Vietnamese(relative), None) => relative.why_none(position),
            _ if text.is_empty() => return "a move leaves the board".to_owned(),
            _ => return format!("'{}' is not a move", excerpt(text)),
        };
        format!("{text} is not legal here: {cause}")
    }

    /// The side that the move seems to be of, where a file does not say who starts.
    pub(in crate::records) fn likely_side(self, text: &str, owner: impl Fn(Move) -> Option<Color>) -> Option<Color> {
        match self {
            MoveText::Exact(mv) => owner(mv),
            MoveText::Algebraic(algebraic) => algebraic.squares(Ranks::FromZero).and_then(owner),
            MoveText::Relative(_) => chinese::likely_side(text),
            MoveText::Vietnamese(_) | MoveText::Unreadable => None,
        }
    }

    pub(in crate::records) fn is_san(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if algebraic.is_san())
    }

    pub(in crate::records) fn is_iccs(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if !algebraic.is_san())
    }

    pub(in crate::records) fn names_rank_ten(self) -> bool {
        matches!(self, MoveText::Algebraic(algebraic) if algebraic.names_rank_ten())
    }
}

pub(in crate::records) fn ambiguity(text: &str, one: Move, other: Move) -> String {
    format!("{text} is ambiguous: it may be {one} or {other}")
}
