//! Reading FEN as programs really write it, and writing it in the usual form.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Color, Piece, Position, Setup, SetupError, Square, excerpt};

/// Why a FEN was refused.
///
/// ```
/// assert_eq!("4k4/3K5 w".parse::<hanxin::Position>(), Err(hanxin::FenError::RankCount(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board does not have ten ranks.
    #[error("a FEN has 10 ranks divided by '/', and this has {0}")]
    RankCount(usize),
    /// A rank, numbered 0 to 9 from Red's side, has this many files instead of nine.
    #[error("rank {0} of the FEN has {1} files instead of 9")]
    FileCount(u8, usize),
    /// A character of the board is no piece.
    #[error("'{0}' in the FEN is not a piece")]
    UnknownPiece(char),
    /// The side to move is not `w`, `r` or `b`.
    #[error("the side to move is '{0}' instead of w, r or b")]
    UnknownSide(String),
    /// Something other than dashes and two counters follows the side to move.
    #[error("'{0}' is out of place after the FEN's side to move")]
    UnexpectedField(String),
    /// The FEN is well formed, but the position cannot occur.
    #[error("impossible position: {0}")]
    Impossible(#[from] SetupError),
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Setup, FenError> {
        let mut fields = fen.split_whitespace().peekable();
        let mut setup = read_board(fields.next().unwrap_or_default())?;
        if let Some(side) = fields.next_if(|&field| field != "-") {
            setup.side_to_move = match side {
                "w" | "W" | "r" | "R" => Color::Red,
                "b" | "B" => Color::Black,
                _ => return Err(FenError::UnknownSide(excerpt(side))),
            };
        }
        let mut values = [0, 1];
        let mut counters = values.iter_mut();
        for field in fields.filter(|field| field.bytes().any(|byte| byte != b'-')) {
            match counters.next() {
                Some(counter) if field.bytes().all(|byte| byte.is_ascii_digit()) => {
                    *counter = field.parse().unwrap_or(u32::MAX);
                }
                _ => return Err(FenError::UnexpectedField(excerpt(field))),
            }
        }
        [setup.halfmove_clock, setup.move_number] = values;
        Ok(setup)
    }
}

fn read_board(board: &str) -> Result<Setup, FenError> {
    let ranks = board.split_terminator('/');
    if ranks.clone().count() != 10 {
        return Err(FenError::RankCount(ranks.count()));
    }
    let mut setup = Setup::empty();
    for (text, rank) in ranks.zip((0..10).rev()) {
        let mut files = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                files += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
            if files < 9 {
                setup.set(Square::at(files as u8, rank), Some(piece));
            }
            files += 1;
        }
        if files != 9 {
            return Err(FenError::FileCount(rank, files));
        }
    }
    Ok(setup)
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Ok(fen.parse::<Setup>()?.validate()?)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..10).rev() {
            let mut gap = 0;
            for file in 0..9 {
                let piece = self.piece_at(Square::at(file, rank));
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == 8) {
                    f.write_char(char::from(b'0' + std::mem::take(&mut gap)))?;
                }
                if let Some(piece) = piece {
                    f.write_char(piece.letter())?;
                }
            }
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        let side = if self.side_to_move() == Color::Red { 'w' } else { 'b' };
        write!(f, "{side} - - {} {}", self.halfmove_clock(), self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
