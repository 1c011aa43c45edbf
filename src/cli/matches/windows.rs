//! What a match needs of Windows.

/// Both settings last until the process ends.
pub(super) fn prepare() {
    const SEM_FAILCRITICALERRORS: u32 = 1;
    const SEM_NOGPFAULTERRORBOX: u32 = 2;
    #[link(name = "winmm")]
    unsafe extern "system" {
        safe fn timeBeginPeriod(milliseconds: u32) -> u32;
    }
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetErrorMode(mode: u32) -> u32;
    }
    // A wait otherwise ends on the next tick of 15.6 ms, and a `stop` that late eats into an engine's margin.
    timeBeginPeriod(1);
    // Engines inherit this, so one that crashes ends at once, and does not wait behind a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}
