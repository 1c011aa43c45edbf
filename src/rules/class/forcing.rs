//! Classes as the mainland's rules have them: what a move newly threatens to force if the opponent passes.

use super::hunt::{Goal, Hunt, Win};
use super::trial::Budget;
use super::{Class, Kind, Line};
use crate::board::{Cell, Color, Move, PieceKind, Position, Square};

/// The moves that may be tried in classing one. A move whose threat is not clear by then is idle.
const BUDGET: u32 = 30_000;

/// Which of several lines is found first may decide a class. So every move is classed as Red's, on a board set up
/// afresh and with one wing chosen by the position, and neither colour, mirror nor history can change the answer.
pub(super) fn class(before: &Position, mv: Move, after: &Position) -> Class {
    if after.in_check() {
        return Class::bare(Kind::Check);
    }
    if before.in_check() && before.cell(mv.from()).is_kind(PieceKind::King) {
        return Class::bare(Kind::Idle);
    }
    let is_swapped = before.side_to_move() == Color::Black;
    let mirror = if is_swapped { before.swapped() } else { before.clone() }.mirrored();
    let turn = |square: Square, is_mirrored: bool| {
        let square = if is_swapped { square.flipped() } else { square };
        if is_mirrored { square.mirrored() } else { square }
    };
    let turn_move = |mv: Move, is_mirrored| Move::new(turn(mv.from(), is_mirrored), turn(mv.to(), is_mirrored));
    let wings = [(mirror.mirrored(), false), (mirror, true)];
    let order = |(position, is_mirrored): &&(Position, bool)| (position.key(), turn_move(mv, *is_mirrored).bits());
    let &(ref position, is_mirrored) = wings.iter().min_by_key(order).unwrap_or(&wings[0]);

    let class = class_for_red(position, turn_move(mv, is_mirrored));
    let victims = Cell::each(Color::Black, class.victims).map(|victim| turn(position.square_of(victim), is_mirrored));
    Class {
        victims: victims.fold(0, |set, square| set | before.cell(square).bit()),
        line: class.line.iter().rfold(Line::EMPTY, |line, &mv| line.preceded_by(turn_move(mv, is_mirrored))),
        ..class
    }
}

fn class_for_red(position: &Position, mv: Move) -> Class {
    let (mut passed, budget) = (position.clone(), &Budget::new(BUDGET));
    passed.make(mv);
    passed.make_null();
    let class = Comparison { position, before: None, after: Hunt::new(passed, budget), budget }.class();
    Class { work: BUDGET - budget.get(), ..if budget.get() == 0 { Class::bare(Kind::Idle) } else { class } }
}

/// What the mover could win before its move and after it.
struct Comparison<'a> {
    position: &'a Position,
    /// Most moves threaten nothing, and have no need of it.
    before: Option<Hunt<'a>>,
    after: Hunt<'a>,
    budget: &'a Budget,
}

impl<'a> Comparison<'a> {
    fn before(&mut self) -> &mut Hunt<'a> {
        self.before.get_or_insert_with(|| Hunt::new(self.position.clone(), self.budget))
    }

    fn class(&mut self) -> Class {
        let mut is_excused = false;
        if let Some(line) = self.after.mate() {
            // A mate threat that stood before still counts, except in an answer to check.
            is_excused = self.position.in_check() && self.before().mate().is_some_and(|old| old.len() <= line.len());
            if !is_excused {
                return Class { line, ..Class::bare(Kind::MateThreat) };
            }
        }
        let mut joint = None;
        for first in self.after.first_moves() {
            let mut goal = Goal::ANY;
            while let Some(any) = self.after.find_by(first, goal) {
                let plain = self.after.find_by(first, goal.single_handed());
                let win @ Win { victims, line, gain } = plain.unwrap_or(any);
                if self.is_new(&win) && !self.holds_the_draw(&win) {
                    let chase =
                        Class { victims, line, is_joint: plain.is_none(), is_excused, ..Class::bare(Kind::Chase) };
                    if !chase.is_joint {
                        return chase;
                    }
                    joint.get_or_insert(chase);
                    break;
                }
                (goal, is_excused) = (goal.raised(victims, gain), true);
            }
        }
        joint.unwrap_or(Class { is_excused, ..Class::bare(Kind::Idle) })
    }

    /// What could be won already, in the same way and with the same result, is not chased.
    fn is_new(&mut self, win: &Win) -> bool {
        let (start, first) = (self.after.start(), win.line[0]);
        let pieces = (start.cell(first.from()), start.cell(first.to()));
        let same = Goal::only(win.victims, win.gain);
        let wary = same.wary();
        !pieces.1.is_empty() && !self.before().could_capture(pieces)
            || self.before().find(same).is_none()
            || self.before().find(wary).is_none() && self.after.find(wary).is_some()
            || self.saves_a_helper(win)
    }

    /// A threat was empty while the opponent could take a piece that it depends on.
    fn saves_a_helper(&mut self, win: &Win) -> bool {
        let (position, still_hanging) = (self.position, self.after.hanging());
        let captures = if position.in_check() { Vec::new() } else { self.before().counter_threats().to_vec() };
        captures.into_iter().any(|capture| {
            let (piece, saved, after) =
                (position.cell(capture.from()), position.cell(capture.to()), self.after.start());
            let is_real = !piece.is_kind(PieceKind::Pawn) && !piece.is_kind(PieceKind::King);
            is_real
                && saved.bit() & still_hanging == 0
                && Hunt::new(after.without(after.square_of(saved)), self.budget)
                    .find(Goal::only(win.victims, 0))
                    .is_none()
        })
    }

    /// A lone attacking piece that goes to stop mate does not chase the advisor or elephant that it happens to attack.
    fn holds_the_draw(&self, win: &Win) -> bool {
        let attackers = self.position.army(self.position.side_to_move()) & (PieceKind::HEAVY | PieceKind::Pawn.set());
        let is_threatened = || {
            let mut passed = self.position.clone();
            passed.make_null();
            Hunt::new(passed, self.budget).mate().is_some()
        };
        attackers.count_ones() == 1
            && win.victims & !(PieceKind::Advisor.set() | PieceKind::Elephant.set()) == 0
            && !self.position.in_check()
            && is_threatened()
    }
}
