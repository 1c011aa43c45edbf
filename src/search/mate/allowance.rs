//! When a step of the solver's work must end.

use crate::platform::clock::Instant;
use crate::search::Control;

#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) nodes: u64,
    pub(super) deadline: Option<Instant>,
    pub(super) control: &'a Control,
}

impl Allowance<'_> {
    pub(super) fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.control.must_stop() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
