//! Move generation.

use super::attacks::{DIAGONAL, JUMPS, STRAIGHT, along, blockers};
use super::square::RIGHT;
use super::{Cell, Move, MoveList, PieceKind, Placement, Position, Square};

impl Position {
    /// Every legal move. A side that has none has lost.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.legal_list().to_vec()
    }

    #[inline(always)]
    pub(crate) fn legal_list(&self) -> MoveList {
        let mut list = MoveList::new();
        self.generate::<true, true>(&mut list);
        list.retain_from(
            0,
            #[inline(always)]
            |mv| self.is_safe(mv),
        );
        list
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        let mut list = MoveList::new();
        self.generate::<true, true>(&mut list);
        list.iter().any(|&mv| self.is_safe(mv))
    }

    /// Appends pseudo-legal moves, every legal one among them. In check, most that do not answer it are left out.
    #[inline(always)]
    pub(crate) fn generate<const CAPTURES: bool, const QUIETS: bool>(&self, list: &mut MoveList) {
        let start = list.len();
        self.generate_despite_check::<CAPTURES, QUIETS>(list);
        if self.in_check() {
            list.retain_from(
                start,
                #[inline(always)]
                |mv| self.may_evade(mv),
            );
        }
    }

    /// Appends every pseudo-legal move.
    #[inline(always)]
    pub(crate) fn generate_despite_check<const CAPTURES: bool, const QUIETS: bool>(&self, list: &mut MoveList) {
        let side = self.side_to_move();
        let may_enter = |to: Square| {
            let target = self.cell(to);
            CAPTURES & target.belongs_to(!side) | QUIETS & target.is_empty()
        };
        let may_stand = |kind: PieceKind, to: Square| Placement::of(Cell::new(side, kind, 0), to) != Placement::NONE;

        for from in self.squares_of(side, PieceKind::Chariot) {
            self.slide::<CAPTURES, QUIETS>(list, from, 0);
        }
        for from in self.squares_of(side, PieceKind::Cannon) {
            self.slide::<CAPTURES, QUIETS>(list, from, 1);
        }
        for from in self.squares_of(side, PieceKind::Horse) {
            for (jump, leg) in JUMPS {
                let to = from.offset(jump);
                list.push_if(may_enter(to) & self.cell(from.offset(leg)).is_empty(), Move::new(from, to));
            }
        }
        for from in self.squares_of(side, PieceKind::Pawn) {
            let ahead = from.offset(side.forward());
            list.push_if(may_enter(ahead), Move::new(from, ahead));
            if from.is_across_river(side) {
                for to in [from.offset(RIGHT), from.offset(-RIGHT)] {
                    list.push_if(may_enter(to), Move::new(from, to));
                }
            }
        }
        for from in self.squares_of(side, PieceKind::Elephant) {
            for step in DIAGONAL {
                let (eye, to) = (from.offset(step), from.offset(2 * step));
                list.push_if(
                    may_enter(to) & self.cell(eye).is_empty() & !to.is_across_river(side),
                    Move::new(from, to),
                );
            }
        }
        for from in self.squares_of(side, PieceKind::Advisor) {
            for step in DIAGONAL {
                let to = from.offset(step);
                list.push_if(may_enter(to) & may_stand(PieceKind::Advisor, to), Move::new(from, to));
            }
        }
        let from = self.king(side);
        for step in STRAIGHT {
            let to = from.offset(step);
            list.push_if(may_enter(to) & may_stand(PieceKind::King, to), Move::new(from, to));
        }
    }

    /// The moves of a piece that slides, and captures over `screens` pieces.
    #[inline(always)]
    fn slide<const CAPTURES: bool, const QUIETS: bool>(&self, list: &mut MoveList, from: Square, screens: usize) {
        let (row, column) = self.lines(from);
        let blockers = blockers(from, row, column);
        for direction in 0..4 {
            let (step, distances) = (STRAIGHT[direction], blockers[direction]);
            if CAPTURES {
                let to = along(from, step, distances[screens]);
                list.push_if(self.cell(to).belongs_to(!self.side_to_move()), Move::new(from, to));
            }
            if QUIETS {
                list.push_ray(from, step, distances[0] - 1);
            }
        }
    }
}
