//! A game from its start: the moves, the limits that end it, and the ranking.

use super::{Color, Illegal, Move, Position, Route};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    start: Position,
    position: Position,
    turns: Vec<(Color, Move)>,
    /// The least distance that each colour has had left. Progress is to better it, or to finish.
    nearest: [i32; 6],
    idle_turns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    /// All but one have finished.
    Finished,
    Stalled,
    TooLong,
}

impl Game {
    pub(crate) const MOST_IDLE_ROUNDS: usize = 30;
    pub(crate) const MOST_TURNS: usize = 20_000;

    pub(crate) fn new(start: Position) -> Game {
        let mut nearest = [0; 6];
        start.colors().for_each(|color| nearest[color as usize] = start.distance_left(color));
        Game { position: start.clone(), start, turns: Vec::new(), nearest, idle_turns: 0 }
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn turns(&self) -> &[(Color, Move)] {
        &self.turns
    }

    /// The game as it stood after that many turns.
    pub(crate) fn until(&self, turns: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        self.turns.iter().take(turns).for_each(|&(_, mv)| game.make(mv));
        game
    }

    /// Makes a move if it is legal, and returns its route in full.
    pub(crate) fn play(&mut self, route: &Route) -> Result<Route, Illegal> {
        let route = if self.ending().is_some() { Err(Illegal::Over) } else { self.position.check(route) }?;
        self.make(route.to_move());
        Ok(route)
    }

    /// The move must be legal.
    pub(crate) fn make(&mut self, mv: Move) {
        let (mover, playing) = (self.position.turn(), self.position.playing().count());
        self.position.make(mv);
        self.turns.push((mover, mv));
        let (distance, nearest) = (self.position.distance_left(mover), &mut self.nearest[mover as usize]);
        let is_progress = distance < *nearest || self.position.playing().count() < playing;
        *nearest = distance.min(*nearest);
        self.idle_turns = if is_progress { 0 } else { self.idle_turns + 1 };
    }

    /// The whole rounds since anyone made progress.
    pub(crate) fn idle_rounds(&self) -> usize {
        self.idle_turns / self.position.playing().count().max(1)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if self.position.is_over() {
            Some(Ending::Finished)
        } else if self.idle_rounds() >= Game::MOST_IDLE_ROUNDS {
            Some(Ending::Stalled)
        } else {
            (self.turns.len() >= Game::MOST_TURNS).then_some(Ending::TooLong)
        }
    }

    /// Each colour with its place: the finishers, and then the rest by distance left. Equal distances share a place.
    pub(crate) fn ranking(&self) -> Vec<(usize, Color)> {
        let position = &self.position;
        let mut ranking: Vec<_> = (1..).zip(position.finishers()).collect();
        let next_place = ranking.len() + 1;
        for color in position.playing() {
            let is_ahead = |&other: &Color| position.distance_left(other) < position.distance_left(color);
            ranking.push((next_place + position.playing().filter(is_ahead).count(), color));
        }
        ranking.sort_by_key(|&(place, _)| place);
        ranking
    }
}
