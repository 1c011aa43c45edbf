//! With the `tune` feature, the constants of `params.rs` as values that can be changed while the program runs.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// One constant. All engines in the process share it.
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) default: i32,
    /// How far the tuner nudges it.
    pub(crate) step: i32,
    value: AtomicI32,
}

impl Tunable {
    pub(super) const fn new(name: &'static str, default: i32, step: i32) -> Tunable {
        Tunable { name, default, step, value: AtomicI32::new(default) }
    }

    /// The most that it can be set to. The least is 0.
    pub(crate) fn most(&self) -> i32 {
        (4 * self.default).max(20_000)
    }

    #[inline(always)]
    pub(super) fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub(crate) fn set(&self, value: i32) {
        self.value.store(value.clamp(0, self.most()), Relaxed);
    }
}
