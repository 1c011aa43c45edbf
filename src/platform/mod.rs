//! All that differs by processor or system.

pub(crate) mod cpu;
