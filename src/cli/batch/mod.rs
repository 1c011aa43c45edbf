//! What `analyze` and `solve` share: positions in, rows out.

mod results;
mod source;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use results::Results;
use source::Source;

use super::record_options::{InputOptions, NotationOption};
use super::search_options::CrewOptions;
use super::{complain, output};
use crate::analysis::batch::{Batch, Format, Goal, Kept, Question, Tally};
use crate::records::ReadError;
use crate::search::Limits;

const WRONG_USAGE: u8 = 2;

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
    crew: CrewOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl BatchOptions {
    pub(super) fn run(&self, goal: Goal, limits: Limits) -> anyhow::Result<ExitCode> {
        let Some(source) = Source::of(&self.source, self.input) else {
            complain(format_args!("give one file or one position, not {} arguments", self.source.len()));
            return Ok(ExitCode::from(WRONG_USAGE));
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
        let settings = results::settings(&question);
        let mut batch = Batch::new(source.open()?, question, self.format(), self.file().is_some())?;
        let (mut out, Kept { bytes, mut tally }): (Box<dyn Write>, _) = match self.file() {
            None => (Box::new(io::stdout().lock()), Kept::default()),
            Some(path) => {
                output::check_distinct(path, &self.source)?;
                let (file, kept) =
                    Results { path, overwrite: self.overwrite, settings }.open(&mut batch, &mut report)?;
                (Box::new(file), kept)
            }
        };
        // Each answer is one unbuffered write: a script may be waiting for it, and a kill leaves whole rows.
        let mut write = |text: &str| out.write_all(text.as_bytes()).with_context(|| self.cannot_write());
        let (header, answers) = (batch.header(), batch.answers()?);
        if bytes == 0 {
            write(&header)?;
        }
        let bar = source.bar().with_position(tally.entries).with_finish(indicatif::ProgressFinish::AndClear);
        bar.reset_eta();
        let shares_screen = self.file().is_none() && io::stdout().is_terminal();
        for answer in answers {
            let answer = answer?;
            if shares_screen { bar.suspend(|| write(&answer.text)) } else { write(&answer.text) }?;
            answer.problems.iter().for_each(|problem| bar.suspend(|| report(problem)));
            tally.add(answer.found);
            bar.inc(1);
        }
        bar.finish_and_clear();
        match summary(tally) {
            Some(summary) if self.file().is_none() && self.format() == Format::Table => write(&summary)?,
            // Rows are all that a script should meet.
            Some(summary) => drop(io::stderr().write_all(summary.as_bytes())),
            None => {}
        }
        Ok(status)
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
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

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.file().unwrap_or(Path::new("the output")).display())
    }
}

fn summary(Tally { found, expected, .. }: Tally) -> Option<String> {
    (expected > 0).then(|| format!("found the expected move in {found} of {expected} positions\n"))
}
