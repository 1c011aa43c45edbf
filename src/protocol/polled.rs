//! The protocols on the caller's thread. A search asks for the commands that come while it runs.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::input::read_commands;
use super::server::Server;
use crate::search::Control;

/// UCI and UCCI with no threads of its own, for WebAssembly and for programs that embed the engine.
///
/// It answers as [`serve`](crate::serve) does. A search recurses deeply, so give its thread a stack of 8 MiB.
///
/// ```
/// let (reader, writer) = std::io::pipe()?;
/// let mut meanwhile = Some(b"stop".to_vec());
/// let mut protocol = hanxin::Protocol::new(writer, move || meanwhile.take())?;
/// protocol.send("position startpos\ngo infinite")?;
/// drop(protocol);
/// assert!(std::io::read_to_string(reader)?.contains("bestmove"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Protocol(Arc<Mutex<State>>);

struct State {
    server: Server<Box<dyn Write + Send>>,
    poll: Box<dyn FnMut() -> Option<Vec<u8>> + Send>,
    /// A failure to write during a search.
    failure: Option<io::Error>,
}

impl Protocol {
    /// Answers go to `output`, whole lines at a time. A search calls `poll` every thousand nodes or so, which gives any
    /// commands that have come, such as `stop`, and must not wait for one.
    pub fn new(
        output: impl Write + Send + 'static,
        poll: impl FnMut() -> Option<Vec<u8>> + Send + 'static,
    ) -> io::Result<Protocol> {
        let server = Server::new(Box::new(output) as Box<dyn Write + Send>)?;
        Ok(Protocol(Arc::new(Mutex::new(State { server, poll: Box::new(poll), failure: None }))))
    }

    /// Carries out commands, one on each line, and returns when no search is running. It fails only if `output` does.
    pub fn send(&mut self, commands: impl AsRef<[u8]>) -> io::Result<()> {
        if self.has_quit() {
            return Ok(());
        }
        self.state().take(commands.as_ref())?;
        loop {
            let Some(mut job) = self.state().server.job.take() else { break };
            let (shared, control) = (Arc::clone(&self.0), job.control.clone());
            // A helper thread need not wait while another one asks.
            job.control = job.control.with_poll(move |control| {
                shared.try_lock().iter_mut().for_each(|state| state.during_search(control, State::ask));
            });
            job.run(|event| self.state().during_search(&control, |state| state.server.hear(event)));
            let mut state = self.state();
            state.server.advance()?;
            state.failure.take().map_or(Ok(()), Err)?;
        }
        if self.has_quit() { self.state().server.say_goodbye() } else { Ok(()) }
    }

    /// Whether it has been told to `quit`, after which it ignores commands.
    pub fn has_quit(&self) -> bool {
        self.state().server.is_quitting
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take(&mut self, commands: &[u8]) -> io::Result<()> {
        read_commands(commands, |received| self.server.receive(received).and_then(|()| self.server.advance()))
    }

    fn ask(&mut self) -> io::Result<()> {
        while let Some(commands) = (self.poll)() {
            self.take(&commands)?;
        }
        Ok(())
    }

    fn during_search(&mut self, control: &Control, step: impl FnOnce(&mut State) -> io::Result<()>) {
        if let Err(error) = step(self) {
            self.failure.get_or_insert(error);
            control.stop();
        }
    }
}
