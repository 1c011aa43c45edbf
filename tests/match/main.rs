//! `hanxin match` against mock engines, which are this same program run with `mock` as its first argument.

/// The named functions, as tests.
macro_rules! trials {
    ($($(#[$condition:meta])* $test:ident),* $(,)?) => {
        vec![$($(#[$condition])* crate::trial(stringify!($test), $test)),*]
    };
}

mod fairness;
mod faults;
mod lifetime;
mod mock;
mod play;
mod resume;
mod setup;
mod shards;
mod support;

use libtest_mimic::Trial;

fn trial(name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(("mock", traits)) = arguments.split_first().map(|(first, rest)| (first.as_str(), rest)) {
        return mock::run(traits);
    }
    let trials =
        [fairness::all(), faults::all(), lifetime::all(), play::all(), resume::all(), setup::all(), shards::all()];
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials.into_iter().flatten().collect()).exit();
}
