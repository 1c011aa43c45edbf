//! `hanxin completions`.

use std::io::{self, Write};
use std::process::ExitCode;

/// Print a script that lets a shell complete Hanxin's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  eval \"$(hanxin completions bash)\"\n  \
                        hanxin completions fish > ~/.config/fish/completions/hanxin.fish")]
pub(super) struct Arguments {
    /// The shell that will read it
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: Arguments, mut command: clap::Command) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "hanxin", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
