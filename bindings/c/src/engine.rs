//! An engine on its own thread, with a queue each way.

use std::ffi::{CString, c_char};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hanxin::Protocol;

use crate::queue::Queue;

const STACK_BYTES: usize = 8 << 20;

/// A running engine.
pub struct HanxinEngine {
    commands: Arc<Queue>,
    answers: Arc<Queue>,
    /// The line that the caller was last given.
    lent: Mutex<CString>,
    thread: Option<JoinHandle<()>>,
}

impl HanxinEngine {
    pub(crate) fn new() -> Option<HanxinEngine> {
        let (commands, answers) = (Arc::<Queue>::default(), Arc::<Queue>::default());
        let (input, polled, output) = (Arc::clone(&commands), Arc::clone(&commands), Arc::clone(&answers));
        let mut protocol = Protocol::new(Lines(Arc::clone(&answers)), move || polled.try_pop()).ok()?;
        let thread = thread::Builder::new().name("hanxin".to_owned()).stack_size(STACK_BYTES).spawn(move || {
            let serve =
                || while input.pop(None).is_some_and(|line| protocol.send(line).is_ok() && !protocol.has_quit()) {};
            if catch_unwind(AssertUnwindSafe(serve)).is_err() {
                output.push(b"info string error: the engine failed, and has quit");
            }
            input.close();
            output.close();
        });
        Some(HanxinEngine { commands, answers, lent: Mutex::default(), thread: Some(thread.ok()?) })
    }

    pub(crate) fn send(&self, command: &[u8]) -> bool {
        self.commands.push(command)
    }

    pub(crate) fn receive(&self, timeout: Option<Duration>) -> Option<*const c_char> {
        let line = CString::new(self.answers.pop(timeout)?).ok()?;
        let mut lent = self.lent.lock().ok()?;
        *lent = line;
        Some(lent.as_ptr())
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.commands.is_closed()
    }
}

impl Drop for HanxinEngine {
    fn drop(&mut self) {
        // UCCI's batch mode puts `quit` off until the searches end, unless one of them never would.
        self.commands.push(b"go infinite\nquit");
        self.answers.close();
        self.thread.take().map(JoinHandle::join);
    }
}

/// The protocol writes whole lines.
struct Lines(Arc<Queue>);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_heard =
            String::from_utf8_lossy(bytes).lines().all(|line| self.0.push(line.replace('\0', " ").as_bytes()));
        if is_heard { Ok(bytes.len()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
