//! The `go` commands that have not been answered.
//!
//! A script may send very many at once, so a command looks only at those that came since the last of its kind.

use std::collections::VecDeque;

use super::go::Go;
use crate::platform::clock::Instant;
use crate::search::Control;

pub(super) struct Request {
    pub(super) go: Box<Go>,
    pub(super) control: Control,
    pub(super) received: Instant,
}

impl Request {
    fn may_be_answered(&self) -> bool {
        self.control.is_stopped() || !(self.go.is_infinite() || self.control.is_pondering())
    }

    fn ends_by_itself(&self) -> bool {
        self.go.is_bounded() && !self.control.is_pondering()
    }
}

#[derive(Default)]
pub(super) struct Requests {
    /// Oldest first.
    unanswered: VecDeque<Request>,
    /// How many of them came before the last `stop`, and before the last `ponderhit`.
    stopped: usize,
    hit: usize,
    /// How many of them do not end by themselves.
    endless: usize,
}

impl Requests {
    pub(super) fn push(&mut self, go: Box<Go>, received: Instant) {
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let request = Request { go, control, received };
        self.endless += usize::from(!request.ends_by_itself());
        self.unanswered.push_back(request);
    }

    pub(super) fn oldest(&self) -> Option<&Request> {
        self.unanswered.front()
    }

    /// Takes the oldest, unless its answer must wait for `stop` or `ponderhit`.
    pub(super) fn take_answerable(&mut self) -> Option<Request> {
        self.oldest().filter(|request| request.may_be_answered())?;
        let request = self.unanswered.pop_front()?;
        (self.stopped, self.hit) = (self.stopped.saturating_sub(1), self.hit.saturating_sub(1));
        self.endless -= usize::from(!request.ends_by_itself());
        Some(request)
    }

    pub(super) fn all_end_by_themselves(&self) -> bool {
        self.endless == 0
    }

    /// Whether the oldest goes on until a command ends it.
    pub(super) fn awaits_command(&self) -> bool {
        self.oldest().is_some_and(|request| !request.ends_by_itself() && !request.control.is_stopped())
    }

    pub(super) fn stop(&mut self) {
        self.unanswered.range(self.stopped..).for_each(|request| request.control.stop());
        self.stopped = self.unanswered.len();
    }

    /// For the end of input, after which nothing else could end them.
    pub(super) fn stop_endless(&self) {
        self.unanswered.iter().filter(|request| !request.ends_by_itself()).for_each(|request| request.control.stop());
    }

    pub(super) fn ponder_hit(&mut self, offers_draw: bool) {
        for request in self.unanswered.range_mut(self.hit..).filter(|request| request.control.is_pondering()) {
            request.go.offers_draw |= offers_draw;
            request.control.ponder_hit();
            self.endless -= usize::from(request.ends_by_itself());
            if !request.go.is_bounded() && !request.go.is_infinite() {
                request.control.stop();
            }
        }
        self.hit = self.unanswered.len();
    }
}
