//! What `analyze` and `solve` share: positions in, rows out.

mod results;
mod source;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use results::Results;
pub(super) use results::note_settings;
use source::Source;

use super::record_options::{InputOptions, NotationOption};
use super::search_options::CrewOptions;
use super::shard::{ShardOption, Work};
use super::{complain, wrong_usage};
use crate::analysis::batch::{Batch, Format, Goal, Kept, Question, Tally};
use crate::nnue::Network;
use crate::records::ReadError;
use crate::runs::output;
use crate::runs::{Digest, Settings, append_whole};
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
    crew: CrewOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl BatchOptions {
    pub(super) fn run(&self, goal: Goal, limits: Limits) -> anyhow::Result<ExitCode> {
        let Some(source) = Source::of(&self.source, self.input) else {
            return wrong_usage(format_args!("give one file or one position, not {} arguments", self.source.len()));
        };
        let mut question = Question { goal, limits, notation: self.notation.notation(), crew: self.crew.crew() };
        if matches!(source, Source::Position(_)) {
            question.crew.jobs = 1;
        }
        let mut status = ExitCode::SUCCESS;
        let mut report = |problem: &ReadError| {
            complain(problem);
            status = ExitCode::FAILURE;
        };
        let (command, digest) = (results::settings(&question), Arc::new(Mutex::new(Digest::default())));
        let entries = source.entries(self.shard.shard, Arc::clone(&digest))?;
        let mut batch = Batch::new(entries, question, self.format(), self.file().is_some())?;
        let (mut file, Kept { bytes, mut tally }) = self.open(&command, &mut batch, &mut report)?;
        let note = self.shard.begin(self.file(), || self.identity(&command))?;
        let (header, answers) = (batch.header(), batch.answers()?);
        if bytes == 0 {
            self.write(&mut file, &header)?;
        }
        let bar = source.bar(self.shard.or_whole());
        let bar = bar.with_position(tally.entries).with_finish(indicatif::ProgressFinish::AndClear);
        bar.reset_eta();
        let shares_screen = self.file().is_none() && io::stdout().is_terminal();
        for answer in answers {
            let answer = answer?;
            let mut write = || self.write(&mut file, &answer.text);
            if shares_screen { bar.suspend(write) } else { write() }?;
            answer.problems.iter().for_each(|problem| bar.suspend(|| report(problem)));
            tally.add(answer.found);
            bar.inc(1);
        }
        bar.finish_and_clear();
        match summary(tally) {
            Some(summary) if self.file().is_none() && self.format() == Format::Table => {
                self.write(&mut file, &summary)?
            }
            // Rows are all that a script should meet.
            Some(summary) => drop(io::stderr().write_all(summary.as_bytes())),
            None => {}
        }
        drop(file);
        let input = digest.lock().unwrap_or_else(PoisonError::into_inner).to_string();
        note.finish(input, Work::Rows { command, tally })?;
        Ok(status)
    }

    /// Opens the output file if there is one, and takes what it has answered out of `batch`.
    fn open(
        &self,
        command: &str,
        batch: &mut Batch,
        on_problem: impl FnMut(&ReadError),
    ) -> anyhow::Result<(Option<File>, Kept)> {
        let Some(path) = self.file() else { return Ok((None, Kept::default())) };
        output::check_distinct(path, &self.source)?;
        let settings = self.shard.shard.map_or(command.to_owned(), |shard| format!("{command} --shard {shard}"));
        let (file, kept) = Results { path, overwrite: self.overwrite, settings }.open(batch, on_problem)?;
        Ok((Some(file), kept))
    }

    /// Each answer is one unbuffered write: a script may be waiting for it, and a kill leaves whole rows.
    fn write(&self, file: &mut Option<File>, text: &str) -> anyhow::Result<()> {
        let written = match file {
            Some(file) => append_whole(file, text.as_bytes()),
            None => io::stdout().write_all(text.as_bytes()),
        };
        written.with_context(|| format!("cannot write {}", self.file().unwrap_or(Path::new("the output")).display()))
    }

    /// What every shard of the run must agree on, besides the input.
    fn identity(&self, command: &str) -> Settings {
        Settings::from([
            ("the command".into(), format!("{command} --format {:?}", self.format()).to_lowercase()),
            ("the network".into(), Network::embedded().name()),
        ])
    }

    fn file(&self) -> Option<&Path> {
        output::file(self.output.as_deref())
    }

    fn format(&self) -> Format {
        let is_csv = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        match (self.format, self.file()) {
            (Some(FormatName::Table), _) | (None, None) => Format::Table,
            (Some(FormatName::Csv), _) => Format::Csv,
            (None, Some(path)) if is_csv(path) => Format::Csv,
            (Some(FormatName::Jsonl) | None, _) => Format::Jsonl,
        }
    }
}

pub(super) fn summary(Tally { found, expected, .. }: Tally) -> Option<String> {
    (expected > 0).then(|| format!("found the expected move in {found} of {expected} positions\n"))
}
