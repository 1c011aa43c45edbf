//! What a command says while it works. Progress bars show on standard error, and only on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::runs::{Observer, Output};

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

/// Whether whoever was reading the output has gone.
pub(super) fn is_closed_pipe(error: &io::Error) -> bool {
    const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED)
}

/// What printed text is to a command.
#[derive(Clone, Copy, PartialEq)]
enum Printing {
    /// Its only result, so the work ends if nobody reads it.
    Result,
    /// A report on work that is kept elsewhere, and goes on regardless.
    Report,
    /// The same, where the work itself is on standard output.
    ReportAside,
}

pub(super) struct Terminal {
    bar: Mutex<ProgressBar>,
    printing: Printing,
    has_failed_to_print: AtomicBool,
    has_problem: AtomicBool,
}

impl Terminal {
    /// For a command whose result is what it prints.
    pub(super) fn new() -> Terminal {
        let (has_failed_to_print, has_problem) = Default::default();
        Terminal {
            bar: Mutex::new(ProgressBar::hidden()),
            printing: Printing::Result,
            has_failed_to_print,
            has_problem,
        }
    }

    /// For one whose work is on disk.
    pub(super) fn reporting() -> Terminal {
        Terminal { printing: Printing::Report, ..Terminal::new() }
    }

    /// For one whose work goes to `output`.
    pub(super) fn beside(output: &Output) -> Terminal {
        let printing = if output.is_standard() { Printing::ReportAside } else { Printing::Report };
        Terminal { printing, ..Terminal::new() }
    }

    pub(super) fn with_bar(self, bar: ProgressBar) -> Terminal {
        Terminal { bar: Mutex::new(bar), ..self }
    }

    /// It fails only if the text is the command's result.
    pub(super) fn print(&self, text: &str) -> io::Result<()> {
        if self.printing == Printing::ReportAside {
            self.note(text);
            return Ok(());
        }
        match self.bar().suspend(|| io::stdout().write_all(text.as_bytes())) {
            Err(error) if self.printing == Printing::Report => {
                if !is_closed_pipe(&error) && !self.has_failed_to_print.swap(true, Relaxed) {
                    self.problem(&format_args!("cannot write standard output: {error}"));
                }
                Ok(())
            }
            printed => printed,
        }
    }

    /// Prints on standard error what a script that reads the results should not meet.
    pub(super) fn note(&self, text: &str) {
        let _ = self.bar().suspend(|| io::stderr().write_all(text.as_bytes()));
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

    fn suspend(&self, write: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let bar = self.bar();
        // Drawing the bar again is slow, so it is left alone if it cannot be in the way.
        let is_in_the_way = !bar.is_hidden() && self.printing != Printing::Report && io::stdout().is_terminal();
        if is_in_the_way { bar.suspend(write) } else { write() }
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
