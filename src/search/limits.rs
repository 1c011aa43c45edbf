//! What a search is asked for.

use std::time::Duration;

use crate::board::Move;
use crate::platform::clock::Instant;

/// When a search ends, and which moves it looks at. The first limit reached ends it; with none it runs until stopped.
///
/// ```
/// let mut limits = hanxin::Limits::depth(12);
/// limits.nodes = Some(1_000_000);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// In plies.
    pub depth: Option<u32>,
    /// Positions visited, by all threads. The first ply is always searched.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, of which the engine decides how much to use.
    pub clock: Option<Clock>,
    /// Looks for a mate in this many moves, first with the mate solver. The search ends when it has one, or has looked
    /// well past that depth.
    pub mate: Option<u32>,
    /// If any of these is legal, only they are searched.
    pub only: Vec<Move>,
    /// Moves that must not be played.
    pub banned: Vec<Move>,
    /// No new iteration starts after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    /// Whether those nodes go to a best-first search instead.
    pub(crate) is_best_first: bool,
    /// When the clock started, if that was before the search did.
    pub(crate) started: Option<Instant>,
}

/// A player's clock.
///
/// ```
/// use std::time::Duration;
///
/// let clock = hanxin::Clock::new(Duration::from_secs(60), Duration::from_secs(1));
/// assert_eq!(hanxin::Limits::clock(clock).clock, Some(clock));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub time: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to play before more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(time: Duration, increment: Duration) -> Clock {
        Clock { time, increment, moves_to_go: None }
    }
}

impl Limits {
    /// A search to this depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of this many nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search for this long.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// A search for a move in a game with this clock.
    pub fn clock(clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..Limits::default() }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}
