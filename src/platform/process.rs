//! The limits and settings of the whole process.

/// The machine's memory in bytes, on a system that would grant more than it has.
pub(crate) fn physical_memory() -> Option<u64> {
    cfg_select! {
        unix => {
            // SAFETY: the call takes a plain number.
            let [pages, size] = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
            u64::try_from(pages).ok()?.checked_mul(u64::try_from(size).ok()?)
        }
        _ => None,
    }
}

/// How many files and connections may be open at once, if the system sets a limit.
pub(crate) fn open_file_limit() -> Option<usize> {
    cfg_select! {
        unix => {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the pointer is to a live value of the right type.
            let is_known = unsafe { libc::getrlimit(libc::RLIMIT_NOFILE, &raw mut limit) } == 0;
            usize::try_from(limit.rlim_cur).ok().filter(|_| is_known)
        }
        _ => None,
    }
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
