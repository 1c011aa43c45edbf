//! Choosing, at run time, code compiled for this processor's instructions.
//!
//! A hot function is generic over `Cpu`, and wraps its body in `Cpu::run`. All that is inlined there is compiled once
//! for each instruction set, so the board code gets `popcnt` and BMI as the network gets its vectors.

use std::fmt;

/// Proof that the processor has an instruction set.
pub(crate) trait Cpu: Copy + Send + Sync {
    const LEVEL: Level;
    /// Whether the choice is left to each kernel. See `Deferred`.
    const DEFERS: bool = false;

    /// Runs `work`, which should be an `#[inline(always)]` closure, with the instruction set enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The instruction sets that have code of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    const LEVEL: Level = Level::Portable;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Portable code, beneath which the NNUE's kernels choose for themselves. A debug build searches with it, since each
/// copy of the search is slow to compile.
#[cfg(debug_assertions)]
#[derive(Clone, Copy)]
pub(crate) struct Deferred;

#[cfg(debug_assertions)]
impl Cpu for Deferred {
    const LEVEL: Level = Level::Portable;
    const DEFERS: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

macro_rules! instruction_set {
    ($name:ident, $arch:literal, $detected:ident, $($feature:tt),+) => {
        #[cfg(target_arch = $arch)]
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        #[cfg(target_arch = $arch)]
        impl $name {
            pub(crate) fn detect() -> Option<$name> {
                ($(std::arch::$detected!($feature))&&+).then_some($name(()))
            }
        }

        #[cfg(target_arch = $arch)]
        impl Cpu for $name {
            const LEVEL: Level = Level::$name;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` comes only from `detect`, which found every one of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

instruction_set!(Avx2, "x86_64", is_x86_feature_detected, "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
instruction_set!(
    Avx512,
    "x86_64",
    is_x86_feature_detected,
    "avx512f",
    "avx512bw",
    "fma",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt"
);
instruction_set!(Neon, "aarch64", is_aarch64_feature_detected, "neon");

/// Evaluates `$work` with `$cpu` bound to the best `Cpu` that this processor allows.
macro_rules! with_detected_cpu {
    (|$cpu:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::platform::cpu::Avx512::detect() {
                break 'chosen $work;
            } else if let Some($cpu) = $crate::platform::cpu::Avx2::detect() {
                break 'chosen $work;
            }
            #[cfg(target_arch = "aarch64")]
            if let Some($cpu) = $crate::platform::cpu::Neon::detect() {
                break 'chosen $work;
            }
            let $cpu = $crate::platform::cpu::Portable;
            break 'chosen $work;
        }
    };
}
pub(crate) use with_detected_cpu;

/// The same for large bodies of code, for which a debug build has only `Deferred`.
macro_rules! with_best_cpu {
    (|$cpu:ident| $work:expr) => {{
        #[cfg(debug_assertions)]
        let result = {
            let $cpu = $crate::platform::cpu::Deferred;
            $work
        };
        #[cfg(not(debug_assertions))]
        let result = $crate::platform::cpu::with_detected_cpu!(|$cpu| $work);
        result
    }};
}
pub(crate) use with_best_cpu;

/// Compiles `$work` for the instruction set of `$cpu`, which it chooses now if that was deferred.
macro_rules! vectorised {
    ($cpu:ident: $type:ty, $work:expr) => {
        if <$type>::DEFERS {
            $crate::platform::cpu::vectorised!(|$cpu| $work)
        } else {
            $cpu.run(
                #[inline(always)]
                || $work,
            )
        }
    };
    (|$cpu:ident| $work:expr) => {
        $crate::platform::cpu::with_detected_cpu!(|$cpu| $crate::platform::cpu::Cpu::run(
            $cpu,
            #[inline(always)]
            || $work,
        ))
    };
}
pub(crate) use vectorised;

/// The instruction set in use.
#[cfg(feature = "cli")]
pub(crate) fn best_level() -> Level {
    fn level_of<C: Cpu>(_: C) -> Level {
        C::LEVEL
    }
    with_detected_cpu!(|cpu| level_of(cpu))
}
