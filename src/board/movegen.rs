//! Move generation.

use super::attacks::{DIAGONAL, JUMPS, STRAIGHT};
use super::square::RIGHT;
use super::{Cell, Color, Move, MoveList, PieceKind, Placement, Position, Square};

/// Red's palace, and the other points of its elephants.
const HOME: [Square; 15] = {
    let (mut home, mut index) = ([Square::NOWHERE; 15], 0);
    while index < 15 {
        let (file, rank) = match index {
            ..9 => (3 + index % 3, index / 3),
            _ => [(2, 0), (6, 0), (0, 2), (8, 2), (2, 4), (6, 4)][index as usize - 9],
        };
        home[index as usize] = Square::at(file, rank);
        index += 1;
    }
    home
};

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
        let may_enter = |target: Cell| CAPTURES & target.belongs_to(!side) | QUIETS & target.is_empty();
        let may_stand = |kind: PieceKind, to: Square| Placement::of(Cell::new(side, kind, 0), to) != Placement::NONE;

        for from in self.squares_of(side, PieceKind::Chariot) {
            self.slide::<CAPTURES, QUIETS>(list, from, 0);
        }
        for from in self.squares_of(side, PieceKind::Cannon) {
            self.slide::<CAPTURES, QUIETS>(list, from, 1);
        }
        for from in self.squares_of(side, PieceKind::Horse) {
            let at = self.around(from);
            for (jump, leg) in JUMPS {
                list.push_if(may_enter(at(jump)) & at(leg).is_empty(), Move::new(from, from.offset(jump)));
            }
        }
        for from in self.squares_of(side, PieceKind::Pawn) {
            let (at, ahead) = (self.around(from), from.offset(side.forward()));
            list.push_if(may_enter(self.cell(ahead)), Move::new(from, ahead));
            if from.is_across_river(side) {
                for step in [RIGHT, -RIGHT] {
                    list.push_if(may_enter(at(step)), Move::new(from, from.offset(step)));
                }
            }
        }
        // Guards and kings seldom have anything to capture.
        if !QUIETS && !self.is_invaded(side) {
            return;
        }
        for from in self.squares_of(side, PieceKind::Elephant) {
            let at = self.around(from);
            for step in DIAGONAL {
                let to = from.offset(2 * step);
                let is_open = at(step).is_empty() & !to.is_across_river(side);
                list.push_if(may_enter(at(2 * step)) & is_open, Move::new(from, to));
            }
        }
        for from in self.squares_of(side, PieceKind::Advisor) {
            for step in DIAGONAL {
                let to = from.offset(step);
                list.push_if(may_enter(self.cell(to)) & may_stand(PieceKind::Advisor, to), Move::new(from, to));
            }
        }
        let from = self.king(side);
        for step in STRAIGHT {
            let to = from.offset(step);
            list.push_if(may_enter(self.cell(to)) & may_stand(PieceKind::King, to), Move::new(from, to));
        }
    }

    /// Whether an enemy stands where one of `color`'s guards or its king can go.
    #[inline(always)]
    fn is_invaded(&self, color: Color) -> bool {
        let flags = match color {
            Color::Red => HOME.iter().fold(0, |flags, &square| flags | self.cell(square).0),
            Color::Black => HOME.iter().fold(0, |flags, &square| flags | self.cell(square.flipped()).0),
        };
        flags & (!color).flag() != 0
    }

    /// The moves of a piece that slides, and captures over `screens` pieces.
    #[inline(always)]
    fn slide<const CAPTURES: bool, const QUIETS: bool>(&self, list: &mut MoveList, from: Square, screens: usize) {
        let blockers = self.blockers(from);
        let [up, down, right, left] = blockers[0];
        let distances = [(up.0 - from.0) / 16, (from.0 - down.0) / 16, right.0 - from.0, from.0 - left.0];
        for direction in 0..4 {
            if CAPTURES {
                let to = blockers[screens][direction];
                list.push_if(self.cell(to).belongs_to(!self.side_to_move()), Move::new(from, to));
            }
            if QUIETS {
                list.push_ray(from, STRAIGHT[direction], distances[direction] - 1);
            }
        }
    }
}
