//! `--shard`, and the note that a shard keeps beside its file for `hanxin merge`.

use std::path::Path;

use anyhow::bail;
use serde::{Deserialize, Serialize};

use super::complain;
use crate::analysis::batch::Tally;
use crate::arena::Plan;
use crate::runs::output;
use crate::runs::{Ending, Note, Settings, Shard, difference, is_stream};

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ShardOption {
    /// Do only the Kth of N parts of the work, K from 1. `hanxin merge` joins the parts' files
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
}

/// What `merge` must know of a finished shard. It is part of the note's format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    Rows { command: String, tally: Tally },
    Match(Plan),
    SelfPlay { positions: u64 },
}

/// A shard's note, which says that it is unfinished until `finish` is called. For any other run it does nothing.
pub(super) struct OpenNote<'a>(Option<(&'a Path, Note<Work>)>);

impl ShardOption {
    pub(super) fn or_whole(self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The run must already have `file` to itself.
    pub(super) fn begin(
        self,
        file: Option<&Path>,
        settings: impl FnOnce() -> Settings,
    ) -> anyhow::Result<OpenNote<'_>> {
        let Some(shard) = self.shard else { return Ok(OpenNote(None)) };
        let Some(file) = file.filter(|file| !is_stream(file)) else {
            complain("warning: `hanxin merge` takes only shards that were written with --output or --pgn to a file");
            return Ok(OpenNote(None));
        };
        let note = Note { shard, settings: with_version(settings()), ending: None };
        save(file, &note)?;
        Ok(OpenNote(Some((file, note))))
    }

    /// Refuses to add to a file that another shard, or another kind of run, has begun.
    pub(super) fn check_same_run(self, file: &Path, settings: impl FnOnce() -> Settings) -> anyhow::Result<()> {
        let (name, note_path) = (file.display(), Note::<Work>::path(file));
        match (Note::<Work>::of(file)?, self.shard) {
            (None, None) => Ok(()),
            (None, Some(shard)) => {
                bail!("{name} is not empty, and no {} says that it is shard {shard}", note_path.display())
            }
            (Some(note), shard) if Some(note.shard) != shard => {
                bail!("{name} is shard {} of a run, as {} says; choose another file", note.shard, note_path.display())
            }
            (Some(note), _) => match difference(&note.settings, &with_version(settings())) {
                Some((setting, before, now)) => {
                    bail!("{name} is of another run: {setting} was '{before}', and is now '{now}'")
                }
                None => Ok(()),
            },
        }
    }
}

impl OpenNote<'_> {
    /// The file must be closed by now, since on Windows its lock keeps readers out.
    pub(super) fn finish(self, extent: String, work: Work) -> anyhow::Result<()> {
        let Some((file, note)) = self.0 else { return Ok(()) };
        save(file, &Note { ending: Some(Ending::new(file, extent, work)?), ..note })
    }
}

fn with_version(mut settings: Settings) -> Settings {
    settings.insert("Hanxin's version".into(), env!("CARGO_PKG_VERSION").into());
    settings
}

fn save(file: &Path, note: &Note<Work>) -> anyhow::Result<()> {
    output::replace(&Note::<Work>::path(file), note.to_text()?.as_bytes())
}
