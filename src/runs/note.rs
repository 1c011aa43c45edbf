//! `FILE.shard`, which says what part of which run a file holds, and whether that part is finished.
//!
//! Its first line is `hanxin-shard 1`, and the rest is a `Note` as JSON.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::settings::VERSION;
use super::{Observer, Settings, Shard, Sidecar, difference, replace};

const LONGEST: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Note {
    pub(crate) shard: Shard,
    pub(crate) settings: Settings,
    /// `None` until the shard is finished.
    pub(crate) ending: Option<Ending>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ending {
    /// How far the whole run goes. It is no setting, as a run that has ended may be made longer.
    pub(super) extent: String,
    /// What merging must know besides the file, under the name of the kind of run.
    pub(super) work: Value,
    bytes: u64,
    checksum: u32,
}

impl Ending {
    /// Vouches for what `file` holds now.
    fn new(file: &Path, extent: String, work: Value) -> anyhow::Result<Ending> {
        let (bytes, checksum) = measure(file).with_context(|| file.display().to_string())?;
        Ok(Ending { extent, work, bytes, checksum })
    }

    pub(crate) fn vouches_for(&self, file: &Path) -> io::Result<bool> {
        Ok(measure(file)? == (self.bytes, self.checksum))
    }
}

/// A file's length and CRC-32.
pub(crate) fn measure(file: &Path) -> io::Result<(u64, u32)> {
    let (mut input, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(file)?), crc32fast::Hasher::new());
    let mut bytes = 0;
    while let chunk @ [_, ..] = input.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        input.consume(length);
        bytes += length as u64;
    }
    Ok((bytes, hasher.finalize()))
}

impl Note {
    /// The note beside `file`, if it has one.
    pub(crate) fn of(file: &Path) -> anyhow::Result<Option<Note>> {
        let (path, mut bytes) = (Sidecar::SHARD.path(file), Vec::new());
        if !path.is_file() {
            return Ok(None);
        }
        let read = File::open(&path).and_then(|note| note.take(LONGEST).read_to_end(&mut bytes));
        let note = read.map_err(anyhow::Error::from).and_then(|_| Note::parse(&bytes));
        note.map(Some).with_context(|| path.display().to_string())
    }

    pub(super) fn parse(bytes: &[u8]) -> anyhow::Result<Note> {
        serde_json::from_str(Sidecar::SHARD.body(&String::from_utf8_lossy(bytes))?).context("it is damaged")
    }

    fn save(&self, file: &Path) -> anyhow::Result<()> {
        let text = format!("{}{}\n", Sidecar::SHARD.first_line(), serde_json::to_string(self)?);
        replace(&Sidecar::SHARD.path(file), text.as_bytes())
    }
}

/// A shard's note, which says that it is unfinished until `finish` is called. For any other run it does nothing.
pub(crate) struct ShardRun<'a>(Option<(&'a Path, Note)>);

impl<'a> ShardRun<'a> {
    /// The run must already have `file` to itself.
    pub(crate) fn begin(
        shard: Option<Shard>,
        file: Option<&'a Path>,
        settings: impl FnOnce() -> Settings,
        observer: &dyn Observer,
    ) -> anyhow::Result<ShardRun<'a>> {
        let Some(shard) = shard else { return Ok(ShardRun(None)) };
        let Some(file) = file else {
            observer.warn(&"`hanxin merge` takes only shards that were written with --output or --pgn to a file");
            return Ok(ShardRun(None));
        };
        let mut note = Note { shard, settings: settings(), ending: None };
        note.settings.insert(VERSION.into(), env!("CARGO_PKG_VERSION").into());
        note.save(file)?;
        Ok(ShardRun(Some((file, note))))
    }

    /// Refuses to add to a file that another shard, or another kind of run, has begun.
    pub(crate) fn check_same(
        shard: Option<Shard>,
        file: &Path,
        settings: impl FnOnce() -> Settings,
    ) -> anyhow::Result<()> {
        let (name, note_path) = (file.display(), Sidecar::SHARD.path(file));
        match (Note::of(file)?, shard) {
            (None, None) => Ok(()),
            (None, Some(shard)) => {
                bail!("{name} is not empty, and no {} says that it is shard {shard}", note_path.display())
            }
            (Some(note), shard) if Some(note.shard) != shard => {
                bail!("{name} is shard {} of a run, as {} says; choose another file", note.shard, note_path.display())
            }
            (Some(note), _) => match difference(&note.settings, &settings()) {
                Some((setting, before, now)) => {
                    bail!("{name} is of another run: {setting} was '{before}', and is now '{now}'")
                }
                None => Ok(()),
            },
        }
    }

    /// `kind` names the kind of run, and `work` is what merging must know of it. Both are part of the note's format.
    pub(crate) fn finish(self, extent: String, kind: &str, work: impl Serialize) -> anyhow::Result<()> {
        let Some((file, note)) = self.0 else { return Ok(()) };
        Note { ending: Some(Ending::new(file, extent, json!({ kind: work }))?), ..note }.save(file)
    }
}
