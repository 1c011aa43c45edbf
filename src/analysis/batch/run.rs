//! A run of `analyze` or `solve`: positions in, rows out, and resuming from the rows that a file has.

use std::io::{BufRead, Read};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::layout::{Format, ROW_BYTES};
use super::query::Query;
use super::queue::{EntryRows, Queue};
use super::resume::{Kept, ResumeError, skip_repeated};
use super::settings::{self, Noted, without_version};
use super::task::Task;
use crate::nnue::Network;
use crate::records::ReadError;
use crate::runs::{Digest, Inputs, Journal, Observer, Output, Settings, Shard, ShardRun};

const WAY_OUT: &str = "choose another --output, or add --overwrite to start again";

pub(crate) struct Batch {
    pub(crate) inputs: Inputs,
    pub(crate) task: Task,
    pub(crate) format: Format,
    pub(crate) output: Output,
    pub(crate) shard: Option<Shard>,
}

/// What merging must know of a finished shard. It is part of the note's format.
#[derive(Serialize, Deserialize)]
pub(crate) struct Work {
    pub(super) command: String,
    #[serde(rename = "tally")]
    pub(super) counts: Counts,
}

impl Batch {
    pub(crate) fn run(&self, observer: &dyn Observer) -> anyhow::Result<Counts> {
        let (command, digest) = (settings::of(&self.task), Arc::new(Mutex::new(Digest::default())));
        ensure!(!self.inputs.sources.is_empty(), "no file of games or positions was found");
        let queries = Query::all(&self.inputs, self.task.at, self.shard, Arc::clone(&digest));
        let mut queue = Queue::new(queries, self.task.clone(), self.format, self.output.path().is_some())?;
        queue.layout.names_files = self.inputs.has_several;
        let noted = self.output.file().map(Noted::beside).transpose()?.flatten();
        let mut rows = self.output.journal()?;
        let wanted = self.shard.map_or(command.clone(), |shard| format!("{command} --shard {shard}"));
        let has_rows = rows.length()? > 0;
        let begin = || ShardRun::begin(self.shard, self.output.file(), || self.identity(&command), observer);
        // With nothing to lose, a shard is marked as begun even if it then fails at once.
        let note = (!has_rows).then(begin).transpose()?;
        let resumes = has_rows && !self.output.starts_again();
        if resumes {
            let mut first_line = Vec::new();
            self.read(&mut rows, |written| {
                Ok(written.take(ROW_BYTES).read_until(b'\n', &mut first_line).map(|_| Kept::default())?)
            })?;
            queue.follow(&first_line);
        }
        let mut kept = match noted.as_ref().filter(|_| resumes) {
            Some(noted) => self.resume(&mut rows, (noted, &wanted), &mut queue, observer)?,
            None => Kept::default(),
        };
        let report = |answer: &EntryRows| {
            answer.problems.iter().for_each(|problem| observer.problem(problem));
            answer.warnings.iter().for_each(|warning| observer.warn(warning));
            observer.advance(1);
        };
        let (header, mut answers) = (queue.header(), queue.answers()?.peekable());
        if resumes && noted.is_none() {
            let name = self.output.name();
            observer.remark(&format_args!("checking {name}, whose settings are not on record, by searching again"));
            let repeated = |written: &mut dyn BufRead| skip_repeated(written, &header, &mut answers, report);
            kept = self.read(&mut rows, repeated)?;
        }
        // Nothing is cut until the run has shown that it can answer.
        if rows.length()? > kept.bytes {
            answers.next_if(Result::is_err).transpose()?;
        }
        rows.cut(kept.bytes)?;

        let (noted, mut counts) = (Noted::new(wanted, kept.questions), kept.counts);
        let mut questions = self.output.file().map(|file| noted.save_beside(file)).transpose()?;
        let note = note.map_or_else(begin, Ok)?;
        if kept.bytes == 0 {
            observer.suspend(&mut || rows.append(header.as_bytes()))?;
        }
        observer.resume_at(counts.entries);
        for answer in answers {
            let answer = answer?;
            questions.as_mut().map_or(Ok(()), |questions| questions.append(answer.question.line().as_bytes()))?;
            observer.suspend(&mut || rows.append(answer.text.as_bytes()))?;
            counts.add(answer.found);
            report(&answer);
        }
        let input = digest.lock().unwrap_or_else(PoisonError::into_inner).to_string();
        note.finish(input, "rows", Work { command, counts })?;
        Ok(counts)
    }

    /// Takes the entries that the file has answered out of `queue`.
    fn resume(
        &self,
        rows: &mut Journal,
        (noted, wanted): (&Noted, &str),
        queue: &mut Queue,
        observer: &dyn Observer,
    ) -> anyhow::Result<Kept> {
        let (name, network) = (self.output.name(), Network::embedded().name());
        let refusal = |what: &str, before: &str, now: &str| {
            format!("cannot resume {name}: it was made by {what}'{before}', not '{now}'; {WAY_OUT}")
        };
        ensure!(without_version(&noted.command) == without_version(wanted), refusal("", &noted.command, wanted));
        ensure!(noted.network == network, refusal("the network ", &noted.network, &network));
        let on_problem = |problem: &ReadError| observer.problem(problem);
        let kept = self.read(rows, |written| queue.skip_answered(written, noted.questions(), on_problem))?;
        observer.remark(&format_args!("resuming {name} after the {} answers in it", kept.counts.entries));
        if let unknown @ 1.. = kept.questions.iter().filter(|question| question.0.is_none()).count() {
            observer.warn(&format_args!(
                "for {unknown} of them, neither the network nor the moves before the position are on record; \
                 --overwrite starts again"
            ));
        }
        Ok(kept)
    }

    fn read(
        &self,
        rows: &mut Journal,
        skip: impl FnOnce(&mut dyn BufRead) -> Result<Kept, ResumeError>,
    ) -> anyhow::Result<Kept> {
        let name = self.output.name();
        rows.read(|written| {
            skip(written).map_err(|error| match error {
                ResumeError::Io(error) => anyhow!(error).context(format!("cannot read {name}")),
                mismatch => anyhow!("cannot resume {name}: {mismatch}; {WAY_OUT}"),
            })
        })
    }

    /// What every shard of the run must agree on, besides the input.
    fn identity(&self, command: &str) -> Settings {
        Settings::from([
            ("the command".into(), format!("{command} --format {:?}", self.format).to_lowercase()),
            ("the network".into(), Network::embedded().name()),
        ])
    }
}
