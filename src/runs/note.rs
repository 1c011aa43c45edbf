//! `FILE.shard`, which says what part of which run a file holds, and whether that part is finished.
//!
//! Its first line is `hanxin-shard 1`, and the rest is a `Note` as JSON.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Settings, Shard, beside};
use crate::board::excerpt;

const MAGIC: &str = "hanxin-shard";
const VERSION: &str = "1";
const LONGEST: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Note<Work> {
    pub(crate) shard: Shard,
    pub(crate) settings: Settings,
    /// `None` until the shard is finished.
    pub(crate) ending: Option<Ending<Work>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ending<Work> {
    /// How far the whole run goes. It is no setting, as a run that has ended may be made longer.
    pub(super) extent: String,
    /// What merging must know besides the file.
    pub(crate) work: Work,
    bytes: u64,
    checksum: u32,
}

impl<Work> Ending<Work> {
    /// Vouches for what `file` holds now.
    pub(crate) fn new(file: &Path, extent: String, work: Work) -> anyhow::Result<Ending<Work>> {
        let (bytes, checksum) = measure(file).with_context(|| file.display().to_string())?;
        Ok(Ending { extent, work, bytes, checksum })
    }

    pub(crate) fn vouches_for(&self, file: &Path) -> io::Result<bool> {
        Ok(measure(file)? == (self.bytes, self.checksum))
    }
}

fn measure(file: &Path) -> io::Result<(u64, u32)> {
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

impl<Work: Serialize + DeserializeOwned> Note<Work> {
    pub(crate) fn path(file: &Path) -> PathBuf {
        beside(file, ".shard")
    }

    /// The note beside `file`, if it has one.
    pub(crate) fn of(file: &Path) -> anyhow::Result<Option<Note<Work>>> {
        let (path, mut bytes) = (Self::path(file), Vec::new());
        if !path.is_file() {
            return Ok(None);
        }
        let read = File::open(&path).and_then(|note| note.take(LONGEST).read_to_end(&mut bytes));
        let note = read.map_err(anyhow::Error::from).and_then(|_| Note::parse(&bytes));
        note.map(Some).with_context(|| path.display().to_string())
    }

    pub(super) fn parse(bytes: &[u8]) -> anyhow::Result<Note<Work>> {
        let text = String::from_utf8_lossy(bytes);
        let (first_line, json) = text.split_once('\n').unwrap_or((&text, ""));
        match first_line.trim_end().split_once(' ') {
            Some((MAGIC, VERSION)) => serde_json::from_str(json).context("it is damaged"),
            Some((MAGIC, other)) => bail!("it is of version {}, and this release reads {VERSION}", excerpt(other)),
            _ => bail!("it is not the note of a shard"),
        }
    }

    pub(crate) fn to_text(&self) -> serde_json::Result<String> {
        Ok(format!("{MAGIC} {VERSION}\n{}\n", serde_json::to_string(self)?))
    }
}
