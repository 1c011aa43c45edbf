//! Ctrl-C and requests to terminate. They end the process without leaving temporary files, unless a command takes them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Context;

struct State {
    action: Option<Box<dyn FnMut() + Send>>,
    temporary: Vec<PathBuf>,
    watch: Option<Watch>,
}

static STATE: Mutex<State> = Mutex::new(State { action: None, temporary: Vec::new(), watch: None });

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn watch(&mut self) -> io::Result<&Watch> {
        let watch = self.watch.take().map_or_else(Watch::start, Ok)?;
        Ok(self.watch.insert(watch))
    }
}

/// Calls `action` in place of ending the process. Under `nohup` a closed terminal is still ignored.
pub(crate) fn on_interrupt(action: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    let mut state = state();
    state.action = Some(Box::new(action));
    state.watch().and_then(Watch::insist).context("cannot watch for Ctrl-C")
}

/// While this lives, an interrupt that ends the process removes a file first.
pub(crate) struct RemoveOnInterrupt(PathBuf);

impl RemoveOnInterrupt {
    /// No interrupt comes between `make` making the file and its being noted.
    pub(crate) fn make<T>(
        make: impl FnOnce() -> io::Result<T>,
        path: impl FnOnce(&T) -> &Path,
    ) -> io::Result<(T, RemoveOnInterrupt)> {
        let mut state = state();
        // A file that may be left behind is no reason to refuse the work.
        let _ = state.watch();
        let made = make()?;
        let path = path(&made).to_owned();
        state.temporary.push(path.clone());
        Ok((made, RemoveOnInterrupt(path)))
    }
}

impl Drop for RemoveOnInterrupt {
    fn drop(&mut self) {
        state().temporary.retain(|path| *path != self.0);
    }
}

fn interrupted(end: impl FnOnce()) {
    let mut state = state();
    if let Some(action) = &mut state.action {
        return action();
    }
    state.temporary.iter().for_each(|path| drop(std::fs::remove_file(path)));
    end();
}

#[cfg(unix)]
struct Watch(signal_hook::iterator::Handle);

#[cfg(unix)]
impl Watch {
    fn start() -> io::Result<Watch> {
        let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
        let watch = Watch(signals.handle());
        std::thread::Builder::new().spawn(move || {
            // Dying by the signal itself is what makes a shell's loop end too.
            signals.forever().for_each(|signal| {
                interrupted(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
            });
        })?;
        let heeded = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        heeded.into_iter().try_for_each(|signal| watch.0.add_signal(signal)).map(|()| watch)
    }

    /// A script's background job starts with SIGINT ignored, and the script may yet send it.
    fn insist(&self) -> io::Result<()> {
        [libc::SIGINT, libc::SIGTERM].into_iter().try_for_each(|signal| self.0.add_signal(signal))
    }
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
struct Watch;

#[cfg(not(unix))]
impl Watch {
    fn start() -> io::Result<Watch> {
        const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
        let handler = || interrupted(|| std::process::exit(STATUS_CONTROL_C_EXIT as i32));
        ctrlc::set_handler(handler).map(|()| Watch).map_err(io::Error::other)
    }

    fn insist(&self) -> io::Result<()> {
        Ok(())
    }
}
