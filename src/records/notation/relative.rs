//! What Chinese notation and WXF share: a piece, which one of its kind, a direction and a number, all as the mover
//! sees the board.

use super::Candidates;
use crate::board::{Color, Move, PieceKind, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::records) struct Relative {
    pub(super) kind: PieceKind,
    /// From 1 on the mover's right.
    pub(super) file: Option<u8>,
    pub(super) order: Order,
    pub(super) direction: Direction,
    /// The ranks moved by a piece that stays on its file, and otherwise the file reached.
    pub(super) number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Which of the like pieces on one file is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Whichever can make the move.
    Any,
    /// WXF's file number: as `Any`, but the middle one of three or five comes first.
    AnyOrMiddle,
    Front,
    Middle,
    Rear,
    /// WXF's `+`: the front one, but the second of four or five.
    Plus,
    /// WXF's `-`: the rear one, but the last but one of four or five.
    Minus,
    /// From 1 at the front. With no file named, the count runs through all stacked pawns from the mover's right.
    Nth(u8),
    /// `33+1`: the middle pawn where official WXF would write that, and otherwise Fairy-Stockfish's numbered one.
    MiddleOrNth(u8),
}

/// Where a piece stands among its like.
pub(super) struct Stacking {
    /// How many are ahead of it on its file.
    pub(super) ahead: usize,
    /// How many are on its file, itself included.
    pub(super) count: usize,
    /// Whether another file has two or more as well.
    pub(super) has_rival_file: bool,
    /// How many stand in stacks further to the mover's right.
    stacked_to_the_right: usize,
}

impl Stacking {
    pub(super) fn of(position: &Position, kind: PieceKind, square: Square) -> Stacking {
        let side = position.side_to_move();
        let own_file = usize::from(file_number(side, square));
        let (mut counts, mut ahead) = ([0; 10], 0);
        for other in position.squares_of(side, kind) {
            counts[usize::from(file_number(side, other))] += 1;
            ahead += usize::from(other.file() == square.file() && advance(side, square, other) > 0);
        }
        let stacked = |files: &[usize]| files.iter().filter(|&&count| count > 1).sum::<usize>();
        let stacked_to_the_right = stacked(&counts[..own_file]);
        let has_rival_file = stacked_to_the_right + stacked(&counts[own_file + 1..]) > 0;
        Stacking { ahead, count: counts[own_file], has_rival_file, stacked_to_the_right }
    }

    /// Whether the file number alone will do. Of two advisors or elephants on a file, only one can go each way.
    pub(super) fn needs_no_order(&self, kind: PieceKind) -> bool {
        self.count == 1 || matches!(kind, PieceKind::Advisor | PieceKind::Elephant)
    }

    pub(super) fn behind(&self) -> usize {
        self.count - 1 - self.ahead
    }
}

pub(super) fn file_number(side: Color, square: Square) -> u8 {
    if side == Color::Red { 9 - square.file() } else { square.file() + 1 }
}

fn advance(side: Color, from: Square, to: Square) -> i8 {
    (to.rank() as i8 - from.rank() as i8) * if side == Color::Red { 1 } else { -1 }
}

/// The last two characters of a move.
pub(super) fn direction_and_number(side: Color, mv: Move) -> (Direction, u8) {
    let ranks = advance(side, mv.from(), mv.to());
    let direction = match ranks {
        0 => Direction::Sideways,
        1.. => Direction::Forward,
        _ => Direction::Back,
    };
    (direction, if mv.from().file() == mv.to().file() { ranks.unsigned_abs() } else { file_number(side, mv.to()) })
}

impl Relative {
    pub(super) fn candidates(self, position: &Position) -> Candidates {
        let side = position.side_to_move();
        self.movers(position).filter_map(|from| Some(Move::new(from, self.target(side, from)?))).collect()
    }

    pub(super) fn usually_means(self, position: &Position, mv: Move) -> bool {
        let stacking = Stacking::of(position, self.kind, mv.from());
        self.order == Order::AnyOrMiddle && stacking.ahead == stacking.behind()
    }

    /// Whether no such piece ever moves in that direction.
    pub(super) fn is_impossible(self) -> bool {
        matches!(
            (self.kind, self.direction),
            (PieceKind::Pawn, Direction::Back) | (PieceKind::Elephant, Direction::Sideways)
        )
    }

    pub(super) fn why_none(self, position: &Position) -> String {
        let kind = self.kind;
        match (self.order, self.file) {
            _ if self.movers(position).next().is_some() => format!("the {kind} does not move that way"),
            (Order::Any | Order::AnyOrMiddle, Some(file)) => format!("no {kind} on file {file}"),
            (_, Some(file)) => format!("too few {kind}s on file {file}"),
            (_, None) => format!("too few {kind}s share a file"),
        }
    }

    fn movers(self, position: &Position) -> impl Iterator<Item = Square> {
        let side = position.side_to_move();
        position.squares_of(side, self.kind).filter(move |&square| {
            self.file.is_none_or(|file| file == file_number(side, square)) && self.is_in_order(position, square)
        })
    }

    fn is_in_order(self, position: &Position, square: Square) -> bool {
        if matches!(self.order, Order::Any | Order::AnyOrMiddle) {
            return true;
        }
        let stacking = Stacking::of(position, self.kind, square);
        let (ahead, behind, outer) = (stacking.ahead, stacking.behind(), usize::from(stacking.count > 3));
        match self.order {
            _ if stacking.count < 2 => false,
            Order::Front => ahead == 0,
            Order::Rear => behind == 0,
            Order::Plus => ahead == outer,
            Order::Minus => behind == outer,
            Order::MiddleOrNth(n)
                if usize::from(n) > stacking.count || stacking.count == 3 && stacking.has_rival_file =>
            {
                ahead == behind
            }
            Order::MiddleOrNth(n) => ahead + 1 == usize::from(n),
            Order::Nth(n) if self.file.is_some() => ahead + 1 == usize::from(n),
            Order::Nth(n) => stacking.stacked_to_the_right + ahead + 1 == usize::from(n),
            Order::Middle | Order::Any | Order::AnyOrMiddle => ahead == behind,
        }
    }

    fn target(self, side: Color, from: Square) -> Option<Square> {
        let named_file = if side == Color::Red { 9 - self.number } else { self.number - 1 };
        let (file, ranks) = match (self.kind, self.direction, from.file().abs_diff(named_file)) {
            (_, Direction::Sideways, _) => (named_file, 0),
            (PieceKind::Horse, _, files @ (1 | 2)) => (named_file, 3 - files),
            (PieceKind::Advisor, _, files @ 1) | (PieceKind::Elephant, _, files @ 2) => (named_file, files),
            (PieceKind::Horse | PieceKind::Advisor | PieceKind::Elephant, ..) => return None,
            _ => (from.file(), self.number),
        };
        let goes_up = (self.direction == Direction::Forward) == (side == Color::Red);
        Square::new(file, if goes_up { from.rank() + ranks } else { from.rank().checked_sub(ranks)? })
    }
}
