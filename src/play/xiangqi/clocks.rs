//! The two clocks of a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::setup::TimeControl;
use crate::board::Color;
use crate::platform::clock::Instant;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Clocks {
    /// In milliseconds, as are all times here.
    left: [u64; 2],
    increment: u64,
    /// What was left as each ply began, to be given back with a move that is taken back.
    earlier: Vec<[u64; 2]>,
    #[serde(skip)]
    running: Option<(Color, Instant)>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Clocks {
        let left = [u64::from(control.seconds) * 1000; 2];
        Clocks { left, increment: u64::from(control.increment) * 1000, earlier: vec![left], running: None }
    }

    pub(super) fn left(&self, side: Color) -> Duration {
        let used = self.running.filter(|&(running, _)| running == side).map(|(_, since)| since.elapsed());
        Duration::from_millis(self.left[side as usize]).saturating_sub(used.unwrap_or_default())
    }

    pub(super) fn increment(&self) -> Duration {
        Duration::from_millis(self.increment)
    }

    pub(super) fn running(&self) -> Option<Color> {
        self.running.map(|(side, _)| side)
    }

    /// Runs one side's clock, or neither.
    pub(super) fn run(&mut self, side: Option<Color>) {
        self.left = Color::BOTH.map(|side| self.left(side).as_millis() as u64);
        self.running = side.map(|side| (side, Instant::now()));
    }

    /// The same clocks, stopped now.
    pub(super) fn stopped(&self) -> Clocks {
        let mut clocks = self.clone();
        clocks.run(None);
        clocks
    }

    /// Ends the turn of `mover`, whose move makes `ply` plies.
    pub(super) fn press(&mut self, mover: Color, ply: usize) {
        self.run(None);
        self.left[mover as usize] = self.left[mover as usize].saturating_add(self.increment);
        self.earlier.resize(ply, self.left);
        self.earlier.push(self.left);
    }

    pub(super) fn return_to(&mut self, ply: usize) {
        self.run(None);
        self.left = self.earlier.get(ply).copied().unwrap_or(self.left);
    }
}
