//! Telling a player why a move is illegal.

use super::attacks::{eye, leg};
use super::{Color, Move, Piece, PieceKind, Placement, Position, Square};

/// Why a move cannot be played.
///
/// ```
/// let refusal = hanxin::Position::start().play("h0f1".parse()?);
/// assert_eq!(refusal, Err(hanxin::IllegalMove::LegBlocked("g0".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The move starts on an empty square.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The move is of the other side's piece; the colour is that of the side to move.
    #[error("it is {0}'s turn")]
    WrongSide(Color),
    /// The move ends on a piece of the mover's.
    #[error("the mover's own piece is on {0}")]
    OwnPiece(Square),
    /// The piece never moves in that way.
    #[error("the {0} does not move that way")]
    NotItsMove(PieceKind),
    /// A piece stands on the horse's leg.
    #[error("the horse's leg is blocked on {0}")]
    LegBlocked(Square),
    /// A piece stands on the elephant's eye.
    #[error("the elephant's eye is blocked on {0}")]
    EyeBlocked(Square),
    /// An elephant would cross the river.
    #[error("an elephant cannot cross the river")]
    CrossesRiver,
    /// A pawn would move sideways on its own side of the river.
    #[error("a pawn moves sideways only after crossing the river")]
    SidewaysTooSoon,
    /// A king or an advisor would leave the palace.
    #[error("the {0} cannot leave the palace")]
    LeavesPalace(PieceKind),
    /// A piece is in the way of a chariot, or of a cannon that does not capture.
    #[error("the {0}'s path is blocked")]
    PathBlocked(PieceKind),
    /// A cannon would capture over no piece, or over more than one.
    #[error("a cannon captures over exactly one piece")]
    NeedsOneScreen,
    /// Nothing would stand between the kings.
    #[error("the kings would face")]
    KingsFace,
    /// The mover's king would be in check.
    #[error("the king would be in check")]
    KingInCheck,
}

impl Position {
    /// Plays a move, or says why it is illegal and leaves the position as it was.
    #[doc(alias = "push", alias = "make_move", alias = "do_move")]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.make(mv);
        Ok(())
    }

    /// Says why a move is illegal, if it is.
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            return Ok(());
        }
        let piece = self.piece_at(mv.from()).ok_or(IllegalMove::NoPiece(mv.from()))?;
        Err(if piece.color != self.side_to_move() {
            IllegalMove::WrongSide(self.side_to_move())
        } else if mv.from() != mv.to() && self.cell(mv.to()).belongs_to(piece.color) {
            IllegalMove::OwnPiece(mv.to())
        } else if !self.is_pseudo_legal(mv) {
            self.obstacle(piece, mv)
        } else if self.checkers_after(mv) & PieceKind::King.set() != 0 {
            IllegalMove::KingsFace
        } else {
            IllegalMove::KingInCheck
        })
    }

    /// What keeps a piece from making a move that is not pseudo-legal.
    fn obstacle(&self, piece: Piece, mv: Move) -> IllegalMove {
        let (from, to) = (mv.from(), mv.to());
        let out_of_bounds = !to.is_on_board() || Placement::of_piece(piece, to).is_none();
        match (piece.kind, from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
            (PieceKind::Horse, 1, 2) | (PieceKind::Horse, 2, 1) => IllegalMove::LegBlocked(leg(from, to)),
            (PieceKind::Elephant, 2, 2) if out_of_bounds => IllegalMove::CrossesRiver,
            (PieceKind::Elephant, 2, 2) => IllegalMove::EyeBlocked(eye(from, to)),
            (PieceKind::Pawn, 1, 0) => IllegalMove::SidewaysTooSoon,
            (PieceKind::Advisor, 1, 1) | (PieceKind::King, 0, 1) | (PieceKind::King, 1, 0) => {
                IllegalMove::LeavesPalace(piece.kind)
            }
            (PieceKind::Cannon, 0, 1..) | (PieceKind::Cannon, 1.., 0) if self.is_capture(mv) => {
                IllegalMove::NeedsOneScreen
            }
            (PieceKind::Cannon | PieceKind::Chariot, 0, 1..) | (PieceKind::Cannon | PieceKind::Chariot, 1.., 0) => {
                IllegalMove::PathBlocked(piece.kind)
            }
            _ => IllegalMove::NotItsMove(piece.kind),
        }
    }
}
