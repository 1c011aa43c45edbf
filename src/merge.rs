//! Joining the shards of an analysis, a match or self-play into what one run would have given.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use crate::analysis::batch;
use crate::arena::{self, Plan, Report};
use crate::runs::{Observer, Output, Sidecar, replace_with, verify_shards};
use crate::train::{DataWriter, selfplay};

/// What a finished shard's note says of its run.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Work {
    Rows(batch::Work),
    Match(Plan),
    SelfPlay(selfplay::Work),
}

/// All the shards of one run, in order.
pub(crate) struct Shards {
    files: Vec<PathBuf>,
    works: Vec<Work>,
}

pub(crate) enum Merged {
    /// How many of the expected moves were found, if any were expected.
    Rows(Option<String>),
    Match(Box<Report>),
    SelfPlay {
        games: u64,
        positions: u64,
    },
}

impl Shards {
    /// Reports all that is wrong with the files, if anything is.
    pub(crate) fn verify(files: &[PathBuf], observer: &dyn Observer) -> anyhow::Result<Shards> {
        let shards = match verify_shards(&without_sidecars(files)) {
            Ok(shards) => shards,
            Err(problems) => {
                problems.iter().for_each(|problem| observer.problem(problem));
                bail!("nothing was merged");
            }
        };
        let read = |(file, work): &(PathBuf, _)| {
            Work::deserialize(work).with_context(|| format!("{}: it is damaged", Sidecar::SHARD.path(file).display()))
        };
        let works = shards.iter().map(read).collect::<anyhow::Result<_>>()?;
        Ok(Shards { files: shards.into_iter().map(|(file, _)| file).collect(), works })
    }

    /// All that a merge of the files reads.
    pub(crate) fn with_sidecars(files: &[PathBuf]) -> Vec<PathBuf> {
        let sidecars = files.iter().flat_map(|file| Sidecar::ALL.map(|sidecar| sidecar.path(file)));
        files.iter().cloned().chain(sidecars).collect()
    }

    pub(crate) fn are_of_a_match(&self) -> bool {
        matches!(self.works.first(), Some(Work::Match(_)))
    }

    /// Games are written only to an output that `is_chosen` by the user.
    pub(crate) fn merge(self, output: &Output, is_chosen: bool, observer: &dyn Observer) -> anyhow::Result<Merged> {
        match self.works.first().context("there are no shards")? {
            Work::Match(plan) => self.merge_match(plan, is_chosen.then_some(output), observer),
            Work::SelfPlay(_) if !is_chosen => bail!("self-play games need --output FILE"),
            Work::SelfPlay(work) => self.merge_self_play(work.positions, output),
            Work::Rows(_) => {
                let rows = |work| if let Work::Rows(rows) = work { Some(rows) } else { None };
                let works = Vec::from_iter(self.works.into_iter().filter_map(rows));
                Ok(Merged::Rows(batch::merge(&self.files, &works, output)?.summary()))
            }
        }
    }

    fn merge_match(&self, plan: &Plan, output: Option<&Output>, observer: &dyn Observer) -> anyhow::Result<Merged> {
        let merged = arena::Merged::gather(plan, &self.files)?;
        if let Some(output) = output {
            output.check_sidecars([Sidecar::STATE])?;
            output.replace_with(|pgn| match output.file() {
                Some(file) => replace_with(&Sidecar::STATE.path(file), |state| merged.write(pgn, state)),
                None => merged.write(pgn, &mut io::sink()),
            })?;
        }
        if merged.lacks_programs {
            observer.warn(&"some shards do not say which programs played, so those are taken to be the same");
        }
        if merged.surplus > 0 {
            let (kept, surplus) = (merged.standings.games(), merged.surplus);
            observer.remark(&format_args!(
                "the test was decided by game {kept}, so the {surplus} later games are left out"
            ));
        }
        Ok(Merged::Match(Box::new(Report::new(&merged.contest, &merged.standings))))
    }

    fn merge_self_play(&self, wanted: u64, output: &Output) -> anyhow::Result<Merged> {
        let name = output.name();
        let (games, positions) = output.replace_with(|out| DataWriter::interleave(&self.files, wanted, out))?;
        ensure!(
            positions >= wanted,
            "{name} holds only {positions} of {wanted} positions; to add the rest, run the shards' command on it without --shard"
        );
        Ok(Merged::SelfPlay { games, positions })
    }
}

/// A wildcard brings along the files that runs keep beside their results.
fn without_sidecars(files: &[PathBuf]) -> Vec<PathBuf> {
    let named: HashSet<&PathBuf> = files.iter().collect();
    let is_sidecar = |file: &PathBuf| {
        file.extension().is_some_and(|found| Sidecar::ALL.iter().any(|known| found == known.extension))
            && named.contains(&file.with_extension(""))
    };
    files.iter().filter(|file| !is_sidecar(file)).cloned().collect()
}
