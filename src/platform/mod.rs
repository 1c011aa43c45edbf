//! All that differs by processor or system: vector dispatch, the clock, large allocations, seeds and processes.

pub(crate) mod append;
pub(crate) mod clock;
pub(crate) mod code_page;
pub(crate) mod cpu;
#[cfg(feature = "cli")]
pub(crate) mod files;
pub(crate) mod folders;
#[cfg(feature = "cli")]
pub(crate) mod interrupt;
#[cfg(feature = "cli")]
pub(crate) mod kill_on_exit;
pub(crate) mod memory;
#[cfg(feature = "cli")]
pub(crate) mod process;
pub(crate) mod random;
