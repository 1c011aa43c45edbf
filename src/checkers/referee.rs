//! Judging one move by the letter of the rules, with none of the generator's short cuts.

use std::collections::VecDeque;

use super::hole::CELLS;
use super::{Color, Hole, Move, Position, Route};

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("the game is over")]
    Over,
    #[error("{0} has a move, and so may not pass")]
    MayNotPass(Color),
    #[error("{0} has no move, and must pass")]
    MustPass(Color),
    #[error("there is no marble on {0}")]
    NoMarble(Hole),
    #[error("the marble on {hole} is {owner}, and it is {turn}'s turn")]
    WrongColor { hole: Hole, owner: Color, turn: Color },
    #[error("a move may not end where it began")]
    EndsAtStart,
    #[error("{0} is occupied")]
    Occupied(Hole),
    #[error("no step or chain of hops leads from {0} to {1}")]
    Unreachable(Hole, Hole),
    #[error("{0} to {1} is a step, which cannot be part of a chain")]
    StepInChain(Hole, Hole),
    #[error("{0} to {1} is not a hop, which goes two holes along a line")]
    NotAHop(Hole, Hole),
    #[error("there is no marble on {0} to hop over")]
    NothingToHop(Hole),
}

fn are_neighbours(from: Hole, to: Hole) -> bool {
    from.rays().iter().any(|&[neighbour, _]| neighbour == to)
}

impl Position {
    /// Returns the route in full. One that gives only its ends gets the fewest hops; any other is taken as it is.
    pub(crate) fn check(&self, route: &Route) -> Result<Route, Illegal> {
        let turn = self.turn();
        if self.is_over() {
            return Err(Illegal::Over);
        }
        let Move::Go(from, to) = route.to_move() else {
            return if self.is_blocked() { Ok(route.clone()) } else { Err(Illegal::MayNotPass(turn)) };
        };
        match self.get(from) {
            _ if self.is_blocked() => Err(Illegal::MustPass(turn)),
            None => Err(Illegal::NoMarble(from)),
            Some(owner) if owner != turn => Err(Illegal::WrongColor { hole: from, owner, turn }),
            _ if from == to => Err(Illegal::EndsAtStart),
            _ if route.0.len() > 2 => route
                .0
                .array_windows()
                .try_for_each(|&[at, next]| self.check_hop(from, at, next))
                .map(|()| route.clone()),
            _ if self.get(to).is_some() => Err(Illegal::Occupied(to)),
            _ if are_neighbours(from, to) => Ok(route.clone()),
            _ => self.shortest_chain(from, to).ok_or(Illegal::Unreachable(from, to)),
        }
    }

    /// The full route of a legal move.
    pub(crate) fn route(&self, mv: Move) -> Route {
        self.check(&mv.into()).unwrap_or_else(|_| mv.into())
    }

    /// Whether the player to move can only pass.
    pub(crate) fn is_blocked(&self) -> bool {
        let mut nearby = self.marbles(self.turn()).iter().flat_map(|marble| marble.rays()).flatten();
        nearby.all(|&hole| hole == Hole::OFF || self.get(hole).is_some())
    }

    /// One hop of the marble that was lifted from `start`.
    fn check_hop(&self, start: Hole, from: Hole, to: Hole) -> Result<(), Illegal> {
        let holds_marble = |hole| hole != start && self.get(hole).is_some();
        match from.rays().iter().find(|&&[_, beyond]| beyond == to) {
            None if are_neighbours(from, to) => Err(Illegal::StepInChain(from, to)),
            None => Err(Illegal::NotAHop(from, to)),
            Some(&[over, _]) if !holds_marble(over) => Err(Illegal::NothingToHop(over)),
            Some(_) if holds_marble(to) => Err(Illegal::Occupied(to)),
            Some(_) => Ok(()),
        }
    }

    /// Where the marble that was lifted from `start` can hop next, once it stands on `from`.
    pub(crate) fn hops(&self, start: Hole, from: Hole) -> impl Iterator<Item = Hole> {
        let beyond = from.rays().iter().map(|ray| ray[1]);
        beyond.filter(move |&to| to != Hole::OFF && to != start && self.check_hop(start, from, to).is_ok())
    }

    fn shortest_chain(&self, start: Hole, end: Hole) -> Option<Route> {
        let (mut came_from, mut waiting) = ([None; CELLS], VecDeque::from([start]));
        while came_from[end.index()].is_none() {
            let from = waiting.pop_front()?;
            for to in self.hops(start, from) {
                if came_from[to.index()].is_none() {
                    came_from[to.index()] = Some(from);
                    waiting.push_back(to);
                }
            }
        }
        let mut holes: Vec<_> = std::iter::successors(Some(end), |hole| came_from[hole.index()]).collect();
        holes.reverse();
        Some(Route(holes))
    }
}
