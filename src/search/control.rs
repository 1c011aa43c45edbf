//! Steering a search from another thread.

use std::fmt;
use std::panic::RefUnwindSafe;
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
#[derive(Clone, Default)]
pub struct Control {
    flags: Arc<Flags>,
    poll: Option<Arc<Poll>>,
}

type Poll = dyn Fn(&Control) + Send + Sync + RefUnwindSafe;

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
        Control { flags: Arc::new(Flags { pondering: AtomicBool::new(true), ..Flags::default() }), poll: None }
    }

    /// The same handle, but a search that is given it calls `poll` every thousand nodes or so, on the caller's thread.
    /// That steers a search where there is no other thread to do it, as in WebAssembly.
    ///
    /// ```
    /// use hanxin::{Control, Engine, Game, Limits};
    ///
    /// let impatient = Control::new().with_poll(Control::stop);
    /// assert!(Engine::new().search_with(&Game::default(), &Limits::default(), &impatient, |_| {})[0].depth < 9);
    /// ```
    #[must_use]
    pub fn with_poll(self, poll: impl Fn(&Control) + Send + Sync + RefUnwindSafe + 'static) -> Control {
        Control { poll: Some(Arc::new(poll)), ..self }
    }

    /// Ends the search, which returns the best that it has found.
    pub fn stop(&self) {
        self.flags.stopped.store(true, Relaxed);
    }

    /// Says that the opponent played the expected move, so that the time limits apply.
    pub fn ponder_hit(&self) {
        self.flags.pondering.store(false, Relaxed);
    }

    /// For a thread that may outlast the search. The poll may own anything, even the engine.
    pub(super) fn without_poll(&self) -> Control {
        Control { flags: Arc::clone(&self.flags), poll: None }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.flags.stopped.load(Relaxed)
    }

    /// What a search asks, as opposed to whoever steers it.
    pub(crate) fn must_stop(&self) -> bool {
        if let Some(poll) = &self.poll {
            poll(self);
        }
        self.is_stopped()
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.flags.pondering.load(Relaxed)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Control").field(&self.flags).finish()
    }
}
