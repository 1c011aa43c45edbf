//! `hanxin` with no command: the engine that GUIs talk to.

use std::io::{self, BufReader, IsTerminal, Write};
use std::process::ExitCode;

pub(super) fn run() -> anyhow::Result<ExitCode> {
    if io::stdin().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        writeln!(io::stdout(), "Hanxin {version}, a xiangqi engine for UCI and UCCI. Type help to begin.")?;
    }
    crate::protocol::serve(BufReader::new(io::stdin()), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
