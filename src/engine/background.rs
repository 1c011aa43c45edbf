//! A search on a thread of its own.

use std::thread::{self, JoinHandle};
use std::{io, panic};

use crossbeam_channel::{Receiver, unbounded};

use super::Engine;
use crate::rules::Game;
use crate::search::{Control, Info, Limits, STACK_BYTES};

/// A search that runs in the background. Dropping it stops the search.
///
/// ```
/// use hanxin::{Engine, Game, Limits};
///
/// let search = Engine::new().start(Game::default(), Limits::default())?;
/// let deep = search.progress().find(|line| line.depth >= 5);
/// search.stop();
/// let (engine, lines) = search.wait();
/// assert!(Some(lines[0].depth) >= deep.map(|line| line.depth));
/// # Ok::<(), std::io::Error>(())
/// ```
#[doc(alias = "Analysis", alias = "SearchHandle")]
pub struct Search {
    control: StopOnDrop,
    progress: Receiver<Info>,
    thread: JoinHandle<(Engine, Vec<Info>)>,
}

struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Engine {
    /// Starts to search on another thread. [`Search::wait`] gives the engine back.
    #[doc(alias = "analysis", alias = "spawn")]
    pub fn start(mut self, game: Game, limits: Limits) -> io::Result<Search> {
        let (control, (sender, progress)) = (StopOnDrop(Control::new()), unbounded());
        let shared = control.0.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let lines = self.search_with(&game, &limits, &shared, |line| drop(sender.send(line.clone())));
            (self, lines)
        })?;
        Ok(Search { control, progress, thread })
    }
}

impl Search {
    /// Each line as it is found. The iterator waits for the next, and ends when the search does.
    pub fn progress(&self) -> impl Iterator<Item = Info> {
        self.progress.iter()
    }

    /// The lines found since the last look, without waiting.
    pub fn try_progress(&self) -> impl Iterator<Item = Info> {
        self.progress.try_iter()
    }

    /// Tells the search to end, without waiting for it.
    pub fn stop(&self) {
        self.control.0.stop();
    }

    /// Whether [`Search::wait`] would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the search to end, and returns the engine with what [`Engine::search`] would have.
    pub fn wait(self) -> (Engine, Vec<Info>) {
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
