//! `hanxin train`.

mod fit;
mod options;
mod run;
mod selfplay;
#[cfg(feature = "tune")]
mod tune;

use std::process::ExitCode;

/// Make a network from the engine's own games
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hanxin train run learning\n  hanxin train selfplay games.bin --positions 1000000\n  hanxin train fit games.bin --output new.nnue"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Run(run::Arguments),
    Selfplay(selfplay::Arguments),
    Fit(fit::Arguments),
    #[cfg(feature = "tune")]
    Tune(tune::Arguments),
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.step {
        Step::Run(arguments) => run::run(arguments),
        Step::Selfplay(arguments) => selfplay::run(arguments),
        Step::Fit(arguments) => fit::run(arguments),
        #[cfg(feature = "tune")]
        Step::Tune(arguments) => tune::run(arguments),
    }
}
