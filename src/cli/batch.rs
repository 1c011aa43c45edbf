//! The options and the printing that `analyze` and `solve` share.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use indicatif::ProgressBar;

use super::record_options::{InputOptions, NotationOption};
use super::search_options::EngineOptions;
use super::shard::ShardOption;
use super::tablebase_options::report_trouble;
use super::terminal::{self, Terminal, wrong_usage};
use crate::analysis::batch::{Batch, Format, Goal, Source, Task};
use crate::runs::{Output, Own, Shard};
use crate::search::Limits;

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// Columns for people
    Table,
    /// A JSON object on each line
    Jsonl,
    /// Comma-separated values under a header
    Csv,
}

#[derive(clap::Args)]
pub(super) struct BatchOptions {
    /// A file of positions or games, - for standard input, or one position line
    #[arg(required = true, value_name = "INPUT")]
    source: Vec<PathBuf>,
    /// How rows are written [default: table; with --output, csv for a .csv file and otherwise jsonl]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    #[command(flatten)]
    notation: NotationOption,
    /// Write to this file. The same command resumes a run that was interrupted
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Start the output file again, whatever it holds
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    shard: ShardOption,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl BatchOptions {
    pub(super) fn run(&self, goal: Goal, limits: Limits) -> anyhow::Result<ExitCode> {
        let Some(source) = Source::of(&self.source, self.input.encoding()) else {
            return wrong_usage(format_args!("give one file or one position, not {} arguments", self.source.len()));
        };
        let output = Output::check(self.output.as_deref(), &self.source, Own::Journal, self.overwrite)?;
        output.check_sidecars(self.shard.sidecar())?;
        let terminal = Terminal::beside(&output).with_bar(bar(&source, self.shard.shard.unwrap_or(Shard::WHOLE)));
        let mut task =
            Task { goal, limits, notation: self.notation.notation(), engines: self.engines.config(&terminal)? };
        if matches!(source, Source::Position(_)) {
            task.engines.jobs = 1;
        }
        let batch = Batch { source, task, format: self.format(), output, shard: self.shard.shard };
        let summary = batch.run(&terminal)?.summary().unwrap_or_default();
        report_trouble(batch.task.engines.tablebase.as_ref(), &terminal);
        let status = terminal.status();
        if self.output.is_none() && batch.format == Format::Table {
            io::stdout().write_all(summary.as_bytes())?;
        } else {
            terminal.note(&summary);
        }
        Ok(status)
    }

    fn format(&self) -> Format {
        let is_csv = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        match (self.format, self.output.as_deref()) {
            (Some(FormatName::Table), _) | (None, None) => Format::Table,
            (Some(FormatName::Csv), _) => Format::Csv,
            (None, Some(path)) if is_csv(path) => Format::Csv,
            (Some(FormatName::Jsonl) | None, _) => Format::Jsonl,
        }
    }
}

/// A bar for the run. A file's entries are counted meanwhile, so that a large one does not hold up the start.
fn bar(source: &Source, shard: Shard) -> ProgressBar {
    match source {
        Source::File(path, _) if path != Path::new("-") && path.is_file() && io::stderr().is_terminal() => {
            let (bar, entries) = (terminal::bar(Some(0), "positions"), source.open());
            let counted = bar.clone();
            let count = move || counted.set_length(shard.share(entries.map_or(0, Iterator::count) as u64));
            thread::Builder::new().spawn(count).map_or_else(|_| terminal::bar(None, "positions"), |_| bar)
        }
        Source::File(..) if !io::stdin().is_terminal() => terminal::bar(None, "positions"),
        // A bar would garble what is being typed.
        Source::File(..) | Source::Position(_) => ProgressBar::hidden(),
    }
}
