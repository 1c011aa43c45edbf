//! Ctrl-C and its like, which end a match in good order.

use anyhow::Context;

/// Calls `action` on Ctrl-C or a request to terminate. Under `nohup` a closed terminal is still ignored.
pub(super) fn watch(action: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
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
