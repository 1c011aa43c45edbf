//! Static exchange evaluation (SEE): what a move wins once both sides have captured on its square as long as it pays.

use super::lines::Lines;
use super::{Cell, Move, PieceSet, Position, Square};

/// By `Cell::kind_index`. The king's value keeps it from capturing a defended piece.
const VALUES: [i32; 8] = [0, 80, 150, 150, 400, 420, 900, 20_000];

impl Cell {
    /// What the piece is worth in an exchange, in hundredths of a pawn that has crossed the river.
    #[inline(always)]
    pub(crate) fn value(self) -> i32 {
        VALUES[self.kind_index()]
    }
}

impl Position {
    /// Static exchange evaluation: the centipawns that a move wins if both sides then capture on its square for as
    /// long as it pays. Pins are ignored. It is `None` for an illegal move.
    #[doc(alias = "static_exchange_evaluation", alias = "see_ge")]
    pub fn see(&self, mv: Move) -> Option<i32> {
        // Every value is a multiple of ten, and a move gains at most its victim.
        let mut gains = (0..).map(|steps| self.cell(mv.to()).value() - 10 * steps);
        self.is_legal(mv).then(|| gains.find(|&gain| self.see_ge(mv, gain))).flatten()
    }

    /// Whether the side to move can legally capture the piece on `target`.
    #[inline(always)]
    pub(crate) fn can_capture_on(&self, target: Square) -> bool {
        let (side, lines, mut alive) = (self.side_to_move(), self.lines_through(target), self.alive);
        while let Some(attacker) = self.cheapest_attacker(side, lines, &alive) {
            if self.is_legal(Move::new(self.square_of(attacker), target)) {
                return true;
            }
            // This may seem to free a leg or an eye, but `is_legal` knows better.
            alive[attacker.owner()] &= !attacker.bit();
        }
        false
    }

    /// Takes a piece out of what `cheapest_attacker` is told of the board.
    #[inline(always)]
    pub(super) fn lift(&self, piece: Cell, lines: &mut Lines, alive: &mut [PieceSet; 4]) {
        alive[piece.owner()] &= !piece.bit();
        lines.vacate(self.square_of(piece));
    }

    /// Whether the exchange that `mv` starts gains at least `threshold`.
    #[inline(always)]
    pub(crate) fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        let (target, mut capturer) = (mv.to(), self.cell(mv.from()));
        // What the side that has just captured has to spare, if the exchange stops here.
        let mut surplus = self.cell(target).value() - threshold;
        if surplus < 0 {
            return false;
        }
        let (mut lines, mut alive, mut side) = (self.lines_through(target), self.alive, self.side_to_move());
        while surplus < capturer.value() {
            // Screens and legs change with each capture, so attackers are looked for afresh.
            self.lift(capturer, &mut lines, &mut alive);
            let Some(attacker) = self.cheapest_attacker(!side, lines, &alive) else { break };
            surplus = capturer.value() - surplus - 1;
            (capturer, side) = (attacker, !side);
        }
        side == self.side_to_move()
    }
}
