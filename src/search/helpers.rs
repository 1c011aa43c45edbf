//! The helper threads of Lazy SMP. The leader never waits for one: with more threads than free cores, a helper may not
//! run again for many milliseconds after the search has ended.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, JoinHandle};

use self_cell::self_cell;

use super::root_move::RootMove;
use super::shared::Shared;
use super::votes::Vote;
use super::worker::{Role, Worker};
use super::{Control, Limits, Settings, ThreadData, TranspositionTable};
use crate::rules::Game;

/// For a thread that searches, which recurses deeply.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// More threads than this would only starve the leader, which alone ends the search.
static MOST_HELPERS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, |processors| 8 * processors.get()));

self_cell!(
    /// A search's shared state with copies of all that it refers to, so that a helper can outlast the search.
    pub(super) struct Job {
        owner: (Game, Limits, Settings, Control, Arc<TranspositionTable>),
        #[covariant]
        dependent: Shared,
    }
);

pub(crate) struct Helper {
    /// Its thread holds the lock while it searches.
    data: Arc<Mutex<ThreadData>>,
    threads: AssertUnwindSafe<Vec<JoinHandle<()>>>,
}

impl Helper {
    pub(crate) fn new(data: ThreadData) -> Helper {
        Helper { data: Arc::new(Mutex::new(data)), threads: AssertUnwindSafe(Vec::new()) }
    }

    /// Waits until it has let go of its data and of the TT.
    pub(crate) fn join(&mut self) {
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }

    pub(crate) fn data(&mut self) -> &mut ThreadData {
        self.join();
        let data = Arc::get_mut(&mut self.data).expect("only a thread shares it");
        data.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// Gives `None` if the system refuses a thread.
    fn start(&mut self, job: &Arc<Job>, mut moves: Vec<RootMove>) -> Option<Arc<Vote>> {
        self.threads.retain(|thread| !thread.is_finished());
        let vote = Arc::new(Vote::default());
        let (job, data, own_vote) = (Arc::clone(job), Arc::clone(&self.data), Arc::clone(&vote));
        let work = move || {
            if let Some(mut data) = data.lock().ok().filter(|_| !job.borrow_dependent().has_ended()) {
                Worker::new(job.borrow_dependent(), &mut data, Role::Helper(&own_vote)).run(&mut moves, None);
            }
        };
        self.threads.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?);
        Some(vote)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.join();
    }
}

/// A thread that the system refuses, or that there is no time left to start, is done without.
pub(super) fn start(helpers: &mut [Helper], job: &Arc<Job>, moves: &[RootMove]) -> Vec<Arc<Vote>> {
    let wanted = helpers.iter_mut().take(*MOST_HELPERS).take_while(|_| !job.borrow_dependent().has_ended());
    wanted.map_while(|helper| helper.start(job, moves.to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nnue::Network;

    #[test]
    fn a_helper_that_cannot_run_holds_up_no_move_and_keeps_no_poll() {
        let data = || ThreadData::new(Network::embedded()).unwrap();
        let (mut leader, mut helpers) = (data(), [Helper::new(data())]);
        let (tt, blocked) = (Arc::new(TranspositionTable::new(1 << 16).unwrap()), Arc::clone(&helpers[0].data));
        let block = blocked.lock().unwrap();
        let polled = Arc::new(());
        for depth in [3, 5] {
            let owned = Arc::clone(&polled);
            let control = Control::new().with_poll(move |_| assert!(Arc::strong_count(&owned) > 1));
            let request = (&Game::default(), &Limits::depth(depth), &control);
            let lines = crate::search::search(request, &Settings::default(), &tt, (&mut leader, &mut helpers), None);
            assert_eq!(lines[0].depth, depth);
        }
        assert_eq!(Arc::strong_count(&polled), 1);
        drop(block);
        helpers[0].join();
        assert_eq!(Arc::strong_count(&tt), 1);
    }
}
