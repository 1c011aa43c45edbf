//! `hanxin --version`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::nnue::Network;
use crate::platform::cpu;

pub(super) fn run() -> anyhow::Result<ExitCode> {
    let (version, network, level) = (env!("CARGO_PKG_VERSION"), Network::embedded().name(), cpu::best_level());
    writeln!(io::stdout(), "hanxin {version}\nnetwork: {network}\nvector path: {level}")?;
    Ok(ExitCode::SUCCESS)
}
