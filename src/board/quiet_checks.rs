//! The checks that capture nothing, and whether one of them mates.

use super::attacks::{JUMPS, STRAIGHT, leg};
use super::cross::{HORSE, LEG, LINE_PIECES, VIEWS, bits_if, pawn_squares, view_index};
use super::lines::span;
use super::{Cell, Color, Move, MoveList, PieceKind, Placement, Position, Square};

/// The first jumps of the ways, two at most, in which a horse makes a step in two jumps. 0 fills the gaps.
static FIRST_JUMPS: [[i8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut pair = 0;
    while pair < 64 {
        let (first, second) = (JUMPS[pair / 8].0, JUMPS[pair % 8].0);
        let ways = &mut table[first.wrapping_add(second) as u8 as usize];
        ways[(ways[0] != 0) as usize] = first;
        pair += 1;
    }
    table
};

impl Position {
    /// A quiet check that mates. The side to move is not in check.
    #[inline(always)]
    pub(crate) fn quiet_mate(&self) -> Option<Move> {
        let mut checks = MoveList::new();
        self.quiet_checks(&mut checks);
        if checks.is_empty() {
            return None;
        }
        let mut position = self.clone();
        for &check in checks.iter() {
            let undo = position.make(check);
            if !position.can_evade() {
                return Some(check);
            }
            position.unmake(check, &undo);
        }
        None
    }

    /// Whether a check has an answer. Most have a king's step, which is found without listing all moves.
    #[inline(always)]
    fn can_evade(&self) -> bool {
        let (side, king) = (self.side_to_move(), self.king(self.side_to_move()));
        for step in STRAIGHT {
            let to = king.offset(step);
            let may_stand = Placement::of(self.cell(king), to) != Placement::NONE && !self.cell(to).belongs_to(side);
            if may_stand && self.checkers_after(Move::new(king, to)) == 0 {
                return true;
            }
        }
        !self.legal_list().is_empty()
    }

    /// Fills an empty list with the legal quiet checks. The side to move is not in check.
    #[inline(always)]
    fn quiet_checks(&self, checks: &mut MoveList) {
        let side = self.side_to_move();
        if self.may_check_indirectly() {
            self.generate_despite_check::<false, true>(checks);
        } else {
            let (direct, count) = self.direct_checks(side);
            direct[..count].iter().for_each(|&check| checks.push_if(true, check));
            for to in pawn_squares(self.king(!side), side) {
                for from in pawn_squares(to, side) {
                    let is_possible = self.cell(to).is_empty() & self.cell(from).is(side, PieceKind::Pawn);
                    checks.push_if(is_possible, Move::new(from, to));
                }
            }
        }
        checks.retain_from(
            0,
            #[inline(always)]
            |mv| self.gives_check(mv) && self.is_safe(mv),
        );
    }

    /// A quick test that is true if the side to move has a discovered check, or one by giving a cannon its screen.
    #[inline(always)]
    fn may_check_indirectly(&self) -> bool {
        let (side, king) = (self.side_to_move(), self.king(!self.side_to_move()));
        let (view, cross) = (&VIEWS[view_index(king)], self.cross(king));
        let place = |kind: PieceKind, number: u8| self.square_of(Cell::new(side, kind, number)).index();
        let (mut leaving, mut wants_screen) = (0, false);
        for &(kind, number, over) in &LINE_PIECES[..4] {
            let between = view.between[place(kind, number)];
            leaving |= bits_if((cross & between).count_ones() == over + 1, between);
            wants_screen |= (cross & between).count_ones() + 1 == over;
        }
        let mut own = view.bits[self.king(side).index()];
        for kind in [PieceKind::Advisor, PieceKind::Elephant, PieceKind::Horse, PieceKind::Cannon, PieceKind::Chariot] {
            own |= view.bits[place(kind, 0)] | view.bits[place(kind, 1)];
        }
        for number in 0..5 {
            own |= view.bits[place(PieceKind::Pawn, number)];
        }
        wants_screen | (own & leaving != 0) | (own & (HORSE | LEG) == HORSE | LEG)
    }

    /// The pseudo-legal moves by which a horse, a cannon or a chariot of `color`'s comes to an empty square and checks
    /// from there, and their count. A slider that is already in line with the king has none.
    #[inline(always)]
    pub(super) fn direct_checks(&self, color: Color) -> ([Move; 16], usize) {
        let king = self.king(!color);
        let (view, cross) = (&VIEWS[view_index(king)], self.cross(king));
        let (mut checks, mut count) = ([Move::NONE; 16], 0);
        let mut note = |is_check: bool, from: Square, to: Square| {
            checks[count % 16] = Move::new(from, to);
            count += usize::from(is_check);
        };
        for (kind, screens) in [(PieceKind::Chariot, 0), (PieceKind::Cannon, 1)] {
            for from in self.squares_of(color, kind) {
                let would_check = |to: Square| (cross & view.between[to.index()]).count_ones() == screens;
                let (across, up) = (from.in_column_of(king), king.in_column_of(from));
                if would_check(across) {
                    let way = span(from.column(), king.column()) | 1 << king.column();
                    note(self.occupancy(from).0 & way == 0, from, across);
                }
                if would_check(up) {
                    note(self.occupancy(from).1 & (span(from.row(), king.row()) | 1 << king.row()) == 0, from, up);
                }
            }
        }
        for from in self.squares_of(color, PieceKind::Horse) {
            let jumps = FIRST_JUMPS[from.step_to(king)];
            if jumps[0] != 0 {
                for to in [from.offset(jumps[0]), from.offset(jumps[1])] {
                    note(self.cell(to).0 | self.cell(leg(from, to)).0 | self.cell(leg(to, king)).0 == 0, from, to);
                }
            }
        }
        (checks, count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{random_game, seeded};

    fn mate(fen: &str) -> Option<String> {
        fen.parse::<Position>().unwrap().quiet_mate().map(|mv| mv.to_string())
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn quiet_checks_and_mates_are_those_among_the_legal_moves(moves in random_game(300)) {
            let mut position = Position::start();
            for mv in moves {
                position.make(mv);
                if position.in_check() {
                    continue;
                }
                let (mut checks, mut expected) = (MoveList::new(), position.legal_moves());
                position.quiet_checks(&mut checks);
                expected.retain(|&mv| !position.is_capture(mv) && position.gives_check(mv));
                prop_assert_eq!(checks.len(), expected.len(), "{}", position);
                prop_assert!(expected.iter().all(|mv| checks.contains(mv)), "{}", position);
                expected.retain(|&mv| {
                    let mut after = position.clone();
                    after.make(mv);
                    !after.has_legal_move()
                });
                let is_right = position.quiet_mate().map_or(expected.is_empty(), |mv| expected.contains(&mv));
                prop_assert!(is_right, "{}", position);
            }
        }
    }

    #[test]
    fn a_mate_is_found_whichever_way_it_checks() {
        assert_eq!(mate("4k4/R8/9/9/9/9/9/9/1R7/3K5 w").unwrap(), "b1b9");
        assert_eq!(mate("3aka3/9/9/9/4C4/9/9/1C7/9/3K5 w").unwrap(), "b2e2");
        assert!(mate("3k5/2P6/3P5/9/9/9/9/9/9/4K4 w").is_some());
        assert_eq!(mate("4k4/9/9/9/9/9/9/9/1R7/3K5 w"), None);
    }
}
