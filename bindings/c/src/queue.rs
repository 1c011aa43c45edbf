//! Lines on their way between the caller and the engine.
//!
//! A channel would do, but it leaves a handle in each thread that has waited on it, which leak checkers report.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: VecDeque<Vec<u8>>,
    is_closed: bool,
}

impl Queue {
    /// False if it is closed.
    pub(crate) fn push(&self, line: &[u8]) -> bool {
        let mut state = self.state();
        if !state.is_closed {
            state.lines.push_back(line.to_vec());
            self.changed.notify_all();
        }
        !state.is_closed
    }

    pub(crate) fn try_pop(&self) -> Option<Vec<u8>> {
        self.state().lines.pop_front()
    }

    /// Waits until there is a line, it is closed, or any timeout has passed.
    pub(crate) fn pop(&self, timeout: Option<Duration>) -> Option<Vec<u8>> {
        let must_wait = |state: &mut State| state.lines.is_empty() && !state.is_closed;
        let mut state = match timeout {
            Some(timeout) => self.changed.wait_timeout_while(self.state(), timeout, must_wait).ok()?.0,
            None => self.changed.wait_while(self.state(), must_wait).ok()?,
        };
        state.lines.pop_front()
    }

    /// The lines in it can still be taken.
    pub(crate) fn close(&self) {
        self.state().is_closed = true;
        self.changed.notify_all();
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
