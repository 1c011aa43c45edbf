//! Steering a search from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A handle on one search. Clones steer the same search, and may do so before it starts.
///
/// ```
/// use hanxin::{Control, Engine, Game, Limits};
///
/// let control = Control::new();
/// let stop_at_depth_5 = |line: &hanxin::Info| if line.depth >= 5 { control.stop() };
/// let lines = Engine::new().search_with(&Game::default(), &Limits::default(), &control, stop_at_depth_5);
/// assert!(lines[0].depth >= 5);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Control {
        Control::default()
    }

    /// A handle for a search on the opponent's time, which ignores its time limits until [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::new(Flags { pondering: AtomicBool::new(true), ..Flags::default() }))
    }

    /// Ends the search, which returns the best that it has found.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Says that the opponent played the expected move, so that the time limits apply.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}
