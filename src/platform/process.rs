//! Settings of the whole process, which a match needs.

use anyhow::Context;

/// Calls `action` on Ctrl-C or a request to terminate. Under `nohup` a closed terminal is still ignored.
pub(crate) fn on_interrupt(action: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    let under_nohup = ignore_hangups();
    ctrlc::set_handler(action).context("cannot watch for Ctrl-C")?;
    if under_nohup {
        ignore_hangups();
    }
    Ok(())
}

/// Returns whether they were ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}

/// Readies the process to start engines and to time them. The settings last until it ends.
pub(crate) fn prepare_for_engines() {
    // SAFETY: both calls take plain numbers.
    #[cfg(windows)]
    unsafe {
        use windows_sys::Win32::System::Diagnostics::Debug::{
            SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
        };

        // A wait otherwise ends on the next tick of 15.6 ms, and a `stop` that late eats into an engine's margin.
        windows_sys::Win32::Media::timeBeginPeriod(1);
        // Engines inherit this, so one that crashes ends at once, and does not wait behind a dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    }
}
