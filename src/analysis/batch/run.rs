//! A run of `analyze` or `solve`: positions in, rows out, and resuming from the rows that a file has.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::layout::Format;
use super::queue::Queue;
use super::resume::{Kept, ResumeError};
use super::settings;
use super::source::Source;
use super::task::Task;
use crate::nnue::Network;
use crate::runs::{Digest, Journal, Observer, Output, Settings, Shard, ShardRun};

const WAY_OUT: &str = "choose another --output, or add --overwrite to start again";

pub(crate) struct Batch {
    pub(crate) source: Source,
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
        let entries = self.source.entries(self.shard, Arc::clone(&digest))?;
        let mut queue = Queue::new(entries, self.task.clone(), self.format, self.output.path().is_some())?;
        let mut journal = self.output.journal()?;
        let Kept { bytes, mut counts } = match journal.as_mut().filter(|journal| !journal.is_stream()) {
            Some(journal) => self.resume(journal, &command, &mut queue, observer)?,
            None => Kept::default(),
        };
        let note = ShardRun::begin(self.shard, self.output.file(), || self.identity(&command), observer)?;
        let mut write = |text: &str| match &mut journal {
            Some(journal) => journal.append(text.as_bytes()),
            None => observer.print(text).context("cannot write the output"),
        };
        let (header, answers) = (queue.header(), queue.answers()?);
        if bytes == 0 {
            write(&header)?;
        }
        observer.resume_at(counts.entries);
        for answer in answers {
            let answer = answer?;
            write(&answer.text)?;
            answer.problems.iter().for_each(|problem| observer.problem(problem));
            counts.add(answer.found);
            observer.advance(1);
        }
        let input = digest.lock().unwrap_or_else(PoisonError::into_inner).to_string();
        note.finish(input, "rows", Work { command, counts })?;
        Ok(counts)
    }

    /// Takes the entries that the file has answered out of `queue`.
    fn resume(
        &self,
        journal: &mut Journal,
        command: &str,
        queue: &mut Queue,
        observer: &dyn Observer,
    ) -> anyhow::Result<Kept> {
        let wanted = self.shard.map_or(command.to_owned(), |shard| format!("{command} --shard {shard}"));
        let (name, noted) = (journal.path().display().to_string(), settings::noted(journal.path())?);
        let starts_again = self.output.starts_again() || journal.length()? == 0;
        let kept = journal.resume(|written| {
            if starts_again {
                return Ok((0, Kept::default()));
            }
            if let Some(noted) = noted.as_ref().filter(|&noted| *noted != wanted) {
                bail!("cannot resume {name}: it was made by '{noted}', not '{wanted}'; {WAY_OUT}");
            }
            let kept =
                queue.skip_answered(written, |problem| observer.problem(problem)).map_err(|error| match error {
                    ResumeError::Io(error) => anyhow!(error).context(format!("cannot read {name}")),
                    mismatch => anyhow!("cannot resume {name}: {mismatch}; {WAY_OUT}"),
                })?;
            let caveat = if noted.is_none() { ", whose settings are not on record" } else { "" };
            observer.remark(&format_args!("resuming {name} after the {} answers in it{caveat}", kept.counts.entries));
            Ok((kept.bytes, kept))
        })?;
        settings::save(journal.path(), &wanted)?;
        Ok(kept)
    }

    /// What every shard of the run must agree on, besides the input.
    fn identity(&self, command: &str) -> Settings {
        Settings::from([
            ("the command".into(), format!("{command} --format {:?}", self.format).to_lowercase()),
            ("the network".into(), Network::embedded().name()),
        ])
    }
}
