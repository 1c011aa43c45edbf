//! The options and the printing that `analyze` and `solve` share.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use indicatif::ProgressBar;

use super::at::AtName;
use super::other_engine::OtherEngineOption;
use super::record_options::{InputOptions, NotationOption};
use super::search_options::EngineOptions;
use super::shard::ShardOption;
use super::tablebase_options::report_trouble;
use super::terminal::{self, Terminal, wrong_usage};
use crate::analysis::At;
use crate::analysis::batch::{Batch, Format, Goal, Task};
use crate::runs::{Inputs, Output, Own, Shard};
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
    /// Files or folders of games or positions, - for standard input, or one position
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// Which positions of a game are meant [default: end]
    #[arg(long, value_enum, ignore_case = true)]
    at: Option<AtName>,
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
    pub(super) fn run(&self, goal: Goal, limits: Limits, other: &OtherEngineOption) -> anyhow::Result<ExitCode> {
        let at = self.at.map_or(if goal == Goal::Verdict { At::Start } else { At::End }, At::from);
        if goal == Goal::Verdict && at != At::Start {
            return wrong_usage("--verify takes a puzzle from its start, so it needs no --at");
        }
        let inputs = self.input.inputs(&self.words);
        let output = Output::check(self.output.as_deref(), &inputs.files(), Own::Journal, self.overwrite)?;
        output.check_sidecars(self.shard.sidecar())?;
        let terminal = Terminal::beside(&output).with_bar(bar(&inputs, at, self.shard.shard.unwrap_or(Shard::WHOLE)));
        let mut engines = self.engines.config(&terminal)?;
        other.apply(&mut engines, &limits, if let Goal::BestMoves(lines) = goal { lines } else { 1 }, &terminal)?;
        if inputs.is_one_position() && at != At::Each {
            engines.jobs = 1;
        }
        let task = Task { goal, at, limits, notation: self.notation.notation(), engines };
        let batch = Batch { inputs, task, format: self.format(), output, shard: self.shard.shard };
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
fn bar(inputs: &Inputs, at: At, shard: Shard) -> ProgressBar {
    match inputs.is_live() {
        // A bar would garble what is being typed.
        is_live if inputs.is_one_position() || is_live && io::stdin().is_terminal() || !io::stderr().is_terminal() => {
            ProgressBar::hidden()
        }
        true => terminal::bar(None, "positions"),
        false => {
            let (bar, entries) = (terminal::bar(Some(0), "positions"), inputs.entries());
            let (counted, sizes) =
                (bar.clone(), entries.map(move |entry| entry.map_or(1, |entry| at.plies(&entry).count() as u64)));
            let count = move || counted.set_length(shard.share(sizes.sum()));
            thread::Builder::new().spawn(count).map_or_else(|_| terminal::bar(None, "positions"), |_| bar)
        }
    }
}
