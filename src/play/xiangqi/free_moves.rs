//! A handicap of moves. No format can hold two moves in a row by one side, so the record starts after the free ones,
//! and a tag lists them.

use super::messages;
use super::scoresheet::{Scoresheet, read_moves, write_moves};
use super::state::{Phase, XiangqiState};
use crate::board::{Color, Move, Position};
use crate::play::refusal::{Refusal, require};
use crate::records::{NodeId, Record};
use crate::rules::Game;

const TAG: &str = "FreeMoves";

/// Where a legal free move leads, with Red to move again. It may not capture, check or cross the river.
fn after_free_move(position: &Position, mv: Move) -> Option<Position> {
    let mut after = position.clone();
    after.play(mv).ok().filter(|()| !position.is_capture(mv) && mv.to().rank() < 5)?;
    let mut setup = after.setup();
    (setup.side_to_move, setup.halfmove_clock) = (position.side_to_move(), 0);
    setup.validate().ok()
}

impl XiangqiState {
    pub(super) fn has_free_move(&self) -> bool {
        self.phase == Phase::Playing && self.free_moves > 0
    }

    pub(super) fn allowed_moves(&self, game: &Game) -> Vec<Move> {
        let mut moves = game.position().legal_moves();
        moves.retain(|&mv| !self.has_free_move() || after_free_move(game.position(), mv).is_some());
        moves
    }

    /// Those that were made, each with the position before it.
    pub(super) fn free_line(&self) -> Vec<(Position, Move)> {
        let (mut position, moves) = (Position::start(), self.scoresheet.record.tag(TAG).and_then(read_moves));
        let step = |mv| after_free_move(&position, mv).map(|after| (std::mem::replace(&mut position, after), mv));
        let line = Vec::from_iter(moves.into_iter().flatten().map_while(step));
        if position == *self.scoresheet.record.start() { line } else { Vec::new() }
    }

    pub(super) fn play_free_move(&mut self, mv: Move) -> Result<(), Refusal> {
        let before = self.scoresheet.record.start();
        before.check_move(mv).map_err(|error| messages::illegal(error, Color::Red))?;
        let start = after_free_move(before, mv)
            .ok_or_else(|| Refusal::rule("freeMove", "a free move may not capture, check or cross the river"))?;
        self.start_from(start, self.free_line().into_iter().map(|(_, mv)| mv).chain([mv]));
        self.free_moves -= 1;
        Ok(())
    }

    pub(super) fn undo_free_move(&mut self) -> Result<(), Refusal> {
        let mut line = self.free_line();
        let (start, _) = require(line.pop())?;
        self.start_from(start, line.into_iter().map(|(_, mv)| mv));
        self.free_moves = self.free_moves.saturating_add(1);
        Ok(())
    }

    fn start_from(&mut self, start: Position, free_moves: impl Iterator<Item = Move>) {
        let (old, mut record, text) = (&self.scoresheet.record, Record::new(start), write_moves(free_moves));
        old.tags().filter(|&(name, _)| name != TAG).for_each(|(name, value)| record.set_tag(name, value));
        if !text.is_empty() {
            record.set_tag(TAG, text);
        }
        record.add_comment(NodeId::ROOT, old.comment(NodeId::ROOT));
        self.scoresheet = Scoresheet::new(record);
    }
}
