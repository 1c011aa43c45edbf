//! Settings of the whole process, which a match or a server needs.

/// How many files and connections may be open at once, if the system sets a limit.
pub(crate) fn open_file_limit() -> Option<usize> {
    #[cfg(unix)]
    {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointer is to a live value of the right type.
        let is_known = unsafe { libc::getrlimit(libc::RLIMIT_NOFILE, &raw mut limit) } == 0;
        usize::try_from(limit.rlim_cur).ok().filter(|_| is_known)
    }
    #[cfg(not(unix))]
    None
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
