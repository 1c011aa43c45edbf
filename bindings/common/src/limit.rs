//! When a search ends.

use std::time::Duration;

use hanxin::{Clock, Color, Limits, Position};
use serde::Deserialize;

use crate::board::read_move;
use crate::{Error, Result};

/// The names are python-chess's, and times are in seconds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limit {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<f64>,
    mate: Option<u32>,
    red_clock: Option<f64>,
    black_clock: Option<f64>,
    red_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<u32>,
    root_moves: Option<Vec<String>>,
}

impl Limit {
    pub(crate) fn get(&self, position: &Position) -> Result<Limits> {
        let mover = position.side_to_move();
        let (clock, increment) =
            if mover == Color::Red { (self.red_clock, self.red_inc) } else { (self.black_clock, self.black_inc) };
        if clock.is_none() && self.red_clock.or(self.black_clock).is_some() {
            return Err(Error(format!("{mover} is to move, but only the other side has a clock")));
        }
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) = (self.depth, self.nodes, self.mate);
        limits.move_time = self.time.map(seconds).transpose()?;
        if let Some(time) = clock {
            // A clock that has run out still asks for a move.
            let clock = Clock::new(seconds(time.max(0.0))?, seconds(increment.unwrap_or(0.0))?);
            limits.clock.insert(clock).moves_to_go = self.remaining_moves;
        }
        limits.only = self.root_moves.iter().flatten().map(|text| read_move(position, text)).collect::<Result<_>>()?;
        Ok(limits)
    }

    /// For a search that nothing else could end.
    pub(crate) fn bounded(&self, position: &Position) -> Result<Limits> {
        let limits = self.get(position)?;
        let counts = limits.depth.or(limits.mate).is_some() || limits.nodes.is_some();
        if counts || limits.move_time.is_some() || limits.clock.is_some() {
            Ok(limits)
        } else {
            Err(Error("give a limit, such as a depth or a number of nodes".to_owned()))
        }
    }
}

pub(crate) fn seconds(count: f64) -> Result<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    Duration::try_from_secs_f64(count.min(YEAR)).map_err(|_| Error("a time cannot be negative".to_owned()))
}
