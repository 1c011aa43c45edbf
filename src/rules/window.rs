//! The last moves of a history, on which there is to be a ruling.

use super::RuleSet;
use super::history::{History, Step};
use crate::board::{Color, Move, Position};

pub(super) struct Window<'a> {
    /// The position after the last of the steps, none of which is a capture.
    pub(super) end: &'a Position,
    pub(super) steps: &'a [Step],
    pub(super) set: RuleSet,
}

impl<'a> Window<'a> {
    pub(super) fn new(history: &'a History, plies: usize, set: RuleSet) -> Window<'a> {
        Window { end: history.position(), steps: &history.steps[history.steps.len() - plies..], set }
    }

    fn mover(&self, index: usize) -> Color {
        if (self.steps.len() - index).is_multiple_of(2) { self.end.side_to_move() } else { !self.end.side_to_move() }
    }

    pub(super) fn steps_of(&self, color: Color) -> impl Iterator<Item = &'a Step> {
        self.steps.iter().skip(usize::from(self.mover(0) != color)).step_by(2)
    }

    pub(super) fn always_checks(&self, color: Color) -> bool {
        self.steps_of(color).all(|step| step.gives_check)
    }

    pub(super) fn ever_checks(&self, color: Color) -> bool {
        self.steps_of(color).any(|step| step.gives_check)
    }

    /// Shows `visit` each of a side's moves in order, with the position before it, for as long as it returns true.
    pub(super) fn all_moves(&self, color: Color, mut visit: impl FnMut(&Position, Move) -> bool) -> bool {
        let mut position = self.start();
        self.steps.iter().all(|step| {
            let goes_on = position.side_to_move() != color || visit(&position, step.mv);
            position.make(step.mv);
            goes_on
        })
    }

    pub(super) fn start(&self) -> Position {
        let mut position = self.end.clone();
        self.steps.iter().rev().for_each(|step| position.unmake(step.mv, &step.undo));
        position
    }

    /// The number of a side's first move.
    pub(super) fn since(&self, color: Color) -> u32 {
        self.start().move_number() + u32::from(color == Color::Red && self.mover(0) == Color::Black)
    }
}
