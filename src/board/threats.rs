//! Which pieces are attacked and defended, and which checks are in the air. Pins are ignored.

use super::attacks::{DIAGONAL, JUMPS, STRAIGHT};
use super::square::RIGHT;
use super::{Cell, Color, PieceKind, PieceMask, Placement, Position, Square};

/// The kinds of attacker that are told apart, cheapest first. The first stands for pawns, guards and kings alike.
const ATTACKERS: [PieceKind; 4] = [PieceKind::Pawn, PieceKind::Horse, PieceKind::Cannon, PieceKind::Chariot];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats {
    /// The pieces that the enemy attacks, by the cheapest of `ATTACKERS` that does so.
    pub(crate) attacked: [PieceMask; 4],
    pub(crate) defended: PieceMask,
    /// The kings that an enemy cannon faces with no screen between (空头炮).
    pub(crate) faced: PieceMask,
    /// For each side, whether it has a safe check with a horse, a cannon and a chariot, as bits from the lowest.
    pub(crate) checks: [u8; 2],
}

/// Where a king can step from each square. `Square::NOWHERE` fills the gaps.
static KING_STEPS: [[Square; 4]; 256] = {
    let (mut table, mut index) = ([[Square::NOWHERE; 4]; 256], 0);
    while index < 256 * 4 {
        let (from, direction) = (Square((index / 4) as u8), index % 4);
        let king = Cell::new(Color::BOTH[from.index() / 128], PieceKind::King, 0);
        if Placement::of(king, from.offset(STRAIGHT[direction])).number() < Placement::PER_SIDE {
            table[from.index()][direction] = from.offset(STRAIGHT[direction]);
        }
        index += 1;
    }
    table
};

impl Threats {
    #[inline(always)]
    pub(crate) fn all_attacked(&self) -> PieceMask {
        self.attacked[0] | self.attacked[1] | self.attacked[2] | self.attacked[3]
    }

    /// The pieces that a capture seems to win: they are attacked, and undefended or worth more than the attacker.
    #[inline(always)]
    pub(crate) fn hanging(&self) -> PieceMask {
        let chariots = PieceMask::of_kind(PieceKind::Chariot);
        self.all_attacked() & !self.defended
            | self.attacked[0] & PieceMask::HEAVY
            | (self.attacked[1] | self.attacked[2]) & chariots
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let (red, black) = (self.reach(Color::Red), self.reach(Color::Black));
        let (reds, blacks) = (PieceMask::of_color(Color::Red), PieceMask::of_color(Color::Black));
        let (mut threats, mut unattacked) = (Threats::default(), !PieceMask::EMPTY);
        for class in 0..ATTACKERS.len() {
            threats.attacked[class] = (red.0[class] & blacks | black.0[class] & reds) & unattacked;
            threats.defended |= red.0[class] & reds | black.0[class] & blacks;
            unattacked = unattacked & !threats.attacked[class];
        }
        threats.faced = (red.1 & blacks | black.1 & reds) & PieceMask::of_kind(PieceKind::King);
        threats.checks = [self.checking_kinds(Color::Red), self.checking_kinds(Color::Black)];
        threats
    }

    /// The pieces of either side that each of `color`'s `ATTACKERS` bears on, and those that its cannons face.
    #[inline(always)]
    fn reach(&self, color: Color) -> ([PieceMask; 4], PieceMask) {
        let on = |square: Square| PieceMask::of(self.cell(square));
        // A captured piece has only wall around it, so these loops need no branches.
        let place = |kind: PieceKind, number: u8| self.square_of(Cell::new(color, kind, number));
        let [mut light, mut horses, mut cannons, mut chariots, mut faced] = [PieceMask::EMPTY; 5];
        for number in 0..5 {
            let from = place(PieceKind::Pawn, number);
            let at = self.around(from);
            light |= PieceMask::of(at(color.forward()));
            light |= (PieceMask::of(at(RIGHT)) | PieceMask::of(at(-RIGHT))).only_if(from.is_across_river(color));
        }
        for number in 0..2 {
            let from = place(PieceKind::Elephant, number);
            let at = self.around(from);
            let over = |eye: i8| PieceMask::of(at(2 * eye)).only_if(at(eye).is_empty());
            let (ahead, may_advance) = (color.forward(), !from.offset(color.forward()).is_across_river(color));
            light |= over(RIGHT - ahead) | over(-RIGHT - ahead);
            light |= (over(RIGHT + ahead) | over(-RIGHT + ahead)).only_if(may_advance);
        }
        let at = |step: i8| on(Square::at(4, 1 + 7 * color as u8).offset(step));
        let (centre, corners) = (at(0), at(DIAGONAL[0]) | at(DIAGONAL[1]) | at(DIAGONAL[2]) | at(DIAGONAL[3]));
        let advisors = PieceMask::of_kind(PieceKind::Advisor);
        light |= corners.only_if(!(centre & advisors).is_empty()) | centre.only_if(!(corners & advisors).is_empty());
        KING_STEPS[self.king(color).index()].into_iter().for_each(|to| light |= on(to));
        for number in 0..2 {
            let at = self.around(place(PieceKind::Horse, number));
            for &[(one, leg), (other, _)] in JUMPS.as_chunks().0 {
                horses |= (PieceMask::of(at(one)) | PieceMask::of(at(other))).only_if(at(leg).is_empty());
            }
        }
        for from in self.squares_of(color, PieceKind::Cannon) {
            let [screens, targets] = self.blockers(from);
            screens.into_iter().for_each(|screen| faced |= on(screen));
            targets.into_iter().for_each(|target| cannons |= on(target));
        }
        for from in self.squares_of(color, PieceKind::Chariot) {
            self.blockers(from)[0].into_iter().for_each(|target| chariots |= on(target));
        }
        ([light, horses, cannons, chariots], faced)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{random_position, seeded};
    use crate::board::{Move, Piece};

    /// The kinds of `color`'s pieces that could capture an enemy on `target`, pinned or not.
    fn capturers(position: &Position, color: Color, target: Square) -> Vec<PieceKind> {
        let mut setup = position.setup();
        setup.set(target, Some(Piece { color: !color, kind: PieceKind::Horse }));
        setup.side_to_move = color;
        let position = Position::from_valid(&setup);
        let sources = Square::all().filter(|&from| position.is_pseudo_legal(Move::new(from, target)));
        sources.map(|from| position.piece_at(from).unwrap().kind).collect()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn attackers_and_defenders_are_those_that_could_capture(position in random_position()) {
            let threats = position.threats();
            for (square, piece) in Square::all().filter_map(|square| Some((square, position.piece_at(square)?))) {
                let class = |kind| ATTACKERS.iter().position(|&attacker| attacker == kind).unwrap_or(0);
                let cheapest = capturers(&position, !piece.color, square).into_iter().map(class).min();
                let cell = position.cell(square);
                for (class, attacked) in threats.attacked.iter().enumerate() {
                    prop_assert_eq!(attacked.contains(cell), cheapest == Some(class), "{}", square);
                }
                let is_defended = !capturers(&position, piece.color, square).is_empty();
                prop_assert_eq!(threats.defended.contains(cell), is_defended, "{}", square);
            }
        }
    }

    #[test]
    fn a_king_is_faced_by_a_cannon_with_no_screen() {
        let faced = |fen: &str| fen.parse::<Position>().unwrap().threats().faced;
        assert_eq!(faced("4k4/9/9/9/4C4/9/9/9/9/3K5 w"), PieceMask::of(Cell::new(Color::Black, PieceKind::King, 0)));
        assert_eq!(faced("4k4/4a4/4b4/9/4C4/9/9/9/9/3K5 w"), PieceMask::EMPTY);
    }
}
