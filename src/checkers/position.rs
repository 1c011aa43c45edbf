//! The marbles on the star, whose turn it is, and who has finished.

use super::hole::{CELLS, MARBLES};
use super::{Color, Hole, Seating};

/// A whole turn. The hops between its ends are no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Move {
    Go(Hole, Hole),
    Pass,
}

/// The steps to its tip from all the holes of a corner.
const STEPS_WITHIN_A_CORNER: i32 = 20;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    cells: [Option<Color>; CELLS],
    marbles: [[Hole; MARBLES]; 6],
    states: [State; 6],
    turn: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Absent,
    Playing,
    /// With how many finished earlier. It is for good, even if another's marble then leaves the corner.
    Finished(u8),
}

impl Position {
    pub(crate) fn start(seating: Seating) -> Position {
        let armies: Vec<_> = seating.0.iter().map(|&color| (color, *color.home())).collect();
        Position::new(&armies, seating.0[0], &[])
    }

    /// Those who have filled their goal and are not among `finished` follow them, in the order of play.
    pub(super) fn new(armies: &[(Color, [Hole; MARBLES])], turn: Color, finished: &[Color]) -> Position {
        let mut position =
            Position { cells: [None; CELLS], marbles: [[Hole::OFF; MARBLES]; 6], states: [State::Absent; 6], turn };
        for &(color, holes) in armies {
            (position.marbles[color as usize], position.states[color as usize]) = (holes, State::Playing);
            holes.iter().for_each(|hole| position.cells[hole.index()] = Some(color));
        }
        finished.iter().for_each(|&color| position.finish(color));
        (0..6).for_each(|later| position.finish_if_due(turn.turned(later)));
        position.give_turn(turn);
        position
    }

    pub(crate) fn is_usual_start(&self) -> bool {
        Seating::ALL.map(Position::start).iter().any(|start| (start.cells, start.turn) == (self.cells, self.turn))
    }

    pub(crate) fn get(&self, hole: Hole) -> Option<Color> {
        self.cells[hole.index()]
    }

    /// For each hole, whether a marble cannot land there.
    pub(super) fn obstacles(&self) -> [bool; CELLS] {
        let mut obstacles = self.cells.map(|cell| cell.is_some());
        obstacles[Hole::OFF.index()] = true;
        obstacles
    }

    pub(super) fn marbles(&self, color: Color) -> &[Hole; MARBLES] {
        &self.marbles[color as usize]
    }

    pub(crate) fn turn(&self) -> Color {
        self.turn
    }

    /// Everyone at the board, clockwise.
    pub(crate) fn colors(&self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.states[color as usize] != State::Absent)
    }

    /// Those who have yet to finish.
    pub(crate) fn playing(&self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.is_playing(color))
    }

    pub(crate) fn is_playing(&self, color: Color) -> bool {
        self.states[color as usize] == State::Playing
    }

    /// In the order in which they finished.
    pub(crate) fn finishers(&self) -> impl Iterator<Item = Color> {
        (0..6)
            .filter_map(|earlier| self.colors().find(|&color| self.states[color as usize] == State::Finished(earlier)))
    }

    pub(super) fn is_over(&self) -> bool {
        self.playing().count() < 2
    }

    /// The single steps that would fill the goal on an empty board: 120 at the start.
    pub(crate) fn distance_left(&self, color: Color) -> i32 {
        self.marbles(color).iter().map(|hole| hole.steps_left(color)).sum::<i32>() - STEPS_WITHIN_A_CORNER
    }

    /// By how much a move shortens the mover's distance left.
    pub(super) fn advance(&self, mv: Move) -> i32 {
        if let Move::Go(from, to) = mv { from.steps_left(self.turn) - to.steps_left(self.turn) } else { 0 }
    }

    /// The move must be legal.
    pub(crate) fn make(&mut self, mv: Move) {
        if let Move::Go(from, to) = mv {
            self.cells.swap(from.index(), to.index());
            for marble in &mut self.marbles[self.turn as usize] {
                *marble = if *marble == from { to } else { *marble };
            }
            // The last hole of a goal may be filled by anyone.
            if let Some(owner) = to.corner() {
                self.finish_if_due(owner.opposite());
            }
        }
        self.give_turn(self.turn.turned(1));
    }

    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    fn finish_if_due(&mut self, color: Color) {
        let mut goal = color.goal().iter().map(|&hole| self.get(hole));
        if self.is_playing(color) && goal.clone().all(|cell| cell.is_some()) && goal.any(|cell| cell == Some(color)) {
            self.finish(color);
        }
    }

    fn finish(&mut self, color: Color) {
        self.states[color as usize] = State::Finished(self.finishers().count() as u8);
    }

    /// To `first`, or else to the next after it who is playing.
    fn give_turn(&mut self, first: Color) {
        self.turn = (0..6).map(|later| first.turned(later)).find(|&color| self.is_playing(color)).unwrap_or(self.turn);
    }
}
