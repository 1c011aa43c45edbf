//! Telling the caller of lines as they are found.

use super::Info;
use super::root_move::RootMove;
use super::shared::Shared;

/// Whoever is told of the search's progress.
pub(super) struct Reporter<'a> {
    listener: Option<&'a mut dyn FnMut(&Info)>,
    last: Vec<Info>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(listener: Option<&'a mut dyn FnMut(&Info)>) -> Reporter<'a> {
        Reporter { listener, last: Vec::new() }
    }

    /// Reports the final lines, and returns them.
    pub(super) fn finish(mut self, shared: &Shared, lines: &[RootMove]) -> Vec<Info> {
        self.report(shared, lines);
        if self.last.is_empty() { shared.infos(lines, 0) } else { self.last }
    }

    /// Reports lines, unless nothing has changed since the last report.
    pub(super) fn report(&mut self, shared: &Shared, lines: &[RootMove]) {
        let Some(listener) = &mut self.listener else { return };
        let infos = shared.infos(lines, shared.tt.hashfull());
        let is_same = |(new, old): (&Info, &Info)| *new == Info { time: new.time, ..old.clone() };
        if self.last.is_empty() || !infos.iter().zip(&self.last).all(is_same) {
            infos.iter().for_each(listener);
            self.last = infos;
        }
    }
}
