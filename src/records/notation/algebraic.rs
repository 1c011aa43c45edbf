//! Moves that name squares: ICCS (`h2e2`, `H2-E2`) and SAN (`Che2`, `exe6`).

use super::Candidates;
use crate::board::{Move, Piece, PieceKind, Position, Ranks, Square};

/// Ranks are kept as written, since only the whole game tells whether they count from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::records) struct Algebraic {
    /// ICCS names no piece.
    kind: Option<PieceKind>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to_file: u8,
    to_rank: u8,
}

/// The move at the start of `word`, and what follows it.
pub(super) fn scan(word: &[u8]) -> Option<(Algebraic, &[u8])> {
    // `E0a2` is SAN for an elephant, so upper-case ICCS has both files in upper case.
    let (algebraic, rest) = squares(word, b'A', None).filter(|(found, _)| found.has_origin()).or_else(|| {
        let piece = word.first().filter(|letter| letter.is_ascii_uppercase());
        match piece {
            Some(&letter) => squares(&word[1..], b'a', Some(Piece::from_letter(letter.into())?.kind)),
            None => {
                squares(word, b'a', None).filter(|(found, _)| found.from_file.is_some() || found.from_rank.is_none())
            }
        }
    })?;
    let kind = algebraic.kind.or((!algebraic.has_origin()).then_some(PieceKind::Pawn));
    let checks = rest.iter().take_while(|mark| b"+#".contains(mark)).count();
    Some((Algebraic { kind, ..algebraic }, &rest[checks..]))
}

fn squares(word: &[u8], first_file: u8, kind: Option<PieceKind>) -> Option<(Algebraic, &[u8])> {
    let (file, rank, rest) = coordinates(word, first_file);
    let target = if let [b'-' | b'x' | b':', target @ ..] = rest { target } else { rest };
    match coordinates(target, first_file) {
        (Some(to_file), Some(to_rank), rest) => {
            Some((Algebraic { kind, from_file: file, from_rank: rank, to_file, to_rank }, rest))
        }
        _ => Some((Algebraic { kind, from_file: None, from_rank: None, to_file: file?, to_rank: rank? }, rest)),
    }
}

fn coordinates(word: &[u8], first_file: u8) -> (Option<u8>, Option<u8>, &[u8]) {
    let file = word.first().map(|letter| letter.wrapping_sub(first_file)).filter(|&file| file < 9);
    match &word[usize::from(file.is_some())..] {
        [b'1', b'0', rest @ ..] => (file, Some(10), rest),
        [digit @ b'0'..=b'9', rest @ ..] => (file, Some(digit - b'0'), rest),
        rest => (file, None, rest),
    }
}

/// SAN as Fairy-Stockfish writes it, with ranks from 1.
pub(super) fn write_san(position: &Position, piece: Piece, mv: Move, out: &mut String) {
    let (from, to) = (mv.from(), mv.to());
    let is_rival = |&other: &Square| other != from && position.is_legal(Move::new(other, to));
    let rivals = Vec::from_iter(position.squares_of(piece.color, piece.kind).filter(is_rival));
    let shares_file = rivals.iter().any(|rival| rival.file() == from.file());
    let shares_rank = rivals.iter().any(|rival| rival.rank() == from.rank());
    out.push(char::from(b"PAEHCRK"[piece.kind as usize - 1]));
    out.extend((!rivals.is_empty() && (!shares_file || shares_rank)).then_some(char::from(b'a' + from.file())));
    out.extend(shares_file.then(|| (from.rank() + 1).to_string()));
    out.extend(position.is_capture(mv).then_some('x'));
    out.push_str(&format!("{}{}", char::from(b'a' + to.file()), to.rank() + 1));
    let mut after = position.clone();
    after.make(mv);
    out.extend(after.in_check().then(|| if after.has_legal_move() { '+' } else { '#' }));
}

impl Algebraic {
    fn has_origin(self) -> bool {
        self.from_file.is_some() && self.from_rank.is_some()
    }

    pub(super) fn is_san(self) -> bool {
        self.kind.is_some()
    }

    pub(super) fn names_rank_ten(self) -> bool {
        self.to_rank == 10 || self.from_rank == Some(10)
    }

    fn target(self, ranks: Ranks) -> Option<Square> {
        Square::new(self.to_file, self.to_rank.checked_sub(ranks as u8)?)
    }

    /// The move, if both squares are written in full.
    pub(super) fn squares(self, ranks: Ranks) -> Option<Move> {
        Some(Move::new(Square::new(self.from_file?, self.from_rank?.checked_sub(ranks as u8)?)?, self.target(ranks)?))
    }

    pub(super) fn candidates(self, position: &Position, ranks: Ranks) -> Candidates {
        let (Some(kind), Some(to)) = (self.kind, self.target(ranks)) else {
            return self.squares(ranks).into_iter().collect();
        };
        let fits = |from: &Square| {
            self.from_file.is_none_or(|file| file == from.file())
                && self.from_rank.is_none_or(|rank| rank == from.rank() + ranks as u8)
        };
        position.squares_of(position.side_to_move(), kind).filter(fits).map(|from| Move::new(from, to)).collect()
    }

    /// A bare square is a pawn's step forward, if another pawn could also step there sideways.
    pub(super) fn usually_means(self, mv: Move) -> bool {
        self.kind == Some(PieceKind::Pawn) && self.from_rank.is_none() && mv.from().file() == mv.to().file()
    }

    pub(super) fn why_none(self, ranks: Ranks) -> String {
        match (self.kind, self.target(ranks)) {
            (Some(kind), Some(_)) => format!("there is no such {kind}"),
            _ => format!("ranks run from {} to {}", ranks as u8, ranks as u8 + 9),
        }
    }
}
