//! What a command says while it works. Progress bars show on standard error, and only on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::runs::Observer;

/// Writes an error to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "hanxin: {message}");
}

/// For what clap cannot check by itself.
pub(super) fn wrong_usage(message: impl Display) -> anyhow::Result<ExitCode> {
    complain(message);
    Ok(ExitCode::from(2))
}

/// A bar that counts `unit`s up to `total`, or a plain counter if the total is unknown.
pub(super) fn bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}"))
        }
        None => (ProgressBar::no_length(), format!("{{human_pos}} {unit} in {{elapsed}} {{msg}}")),
    };
    bar.with_style(ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

pub(super) struct Terminal {
    bar: Mutex<ProgressBar>,
    has_problem: AtomicBool,
}

impl Terminal {
    pub(super) fn new() -> Terminal {
        Terminal::with_bar(ProgressBar::hidden())
    }

    pub(super) fn with_bar(bar: ProgressBar) -> Terminal {
        Terminal { bar: Mutex::new(bar), has_problem: AtomicBool::new(false) }
    }

    pub(super) fn bar(&self) -> ProgressBar {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Clears the bar, and says whether all went well.
    pub(super) fn status(&self) -> ExitCode {
        self.bar().finish_and_clear();
        if self.has_problem.load(Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

impl Observer for Terminal {
    fn problem(&self, problem: &dyn Display) {
        self.has_problem.store(true, Relaxed);
        self.remark(problem);
    }

    fn remark(&self, remark: &dyn Display) {
        self.bar().suspend(|| complain(remark));
    }

    fn print(&self, text: &str) -> io::Result<()> {
        let print = || io::stdout().write_all(text.as_bytes());
        let bar = self.bar();
        if !bar.is_hidden() && io::stdout().is_terminal() { bar.suspend(print) } else { print() }
    }

    fn begin(&self, total: Option<u64>, unit: &str) {
        self.bar().finish_and_clear();
        *self.bar.lock().unwrap_or_else(PoisonError::into_inner) = bar(total, unit);
    }

    fn resume_at(&self, done: u64) {
        self.bar().set_position(done);
        self.bar().reset_eta();
    }

    fn advance(&self, count: u64) {
        self.bar().inc(count);
    }
}
