//! Keeping rooms on disk, one file each, so that they outlast the server.

use std::fs;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::proposals::Proposals;
use super::seat::Seat;
use crate::runs::replace_privately;

const MAGIC: &str = "hanxin-room ";
const VERSION: &str = "1";
const EXTENSION: &str = "room";

/// A file is a line with the magic and the version, and then this as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) game: String,
    pub(super) seats: Vec<Seat>,
    pub(super) table: Value,
    pub(super) opener: Option<IpAddr>,
    #[serde(default, skip_serializing_if = "Proposals::is_empty")]
    pub(super) proposals: Proposals,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) earlier: Vec<String>,
}

impl Stored {
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
        let (version, json) =
            text.strip_prefix(MAGIC).and_then(|rest| rest.split_once('\n')).context("it is not a stored game")?;
        ensure!(version.trim() == VERSION, "it is from a later version of Hanxin");
        serde_json::from_str(json).context("it is damaged")
    }
}

#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) folder: PathBuf,
}

impl Store {
    pub(crate) fn open(folder: PathBuf) -> anyhow::Result<Store> {
        let check = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        check.with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(Store { folder })
    }

    pub(super) fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.{EXTENSION}"))
    }

    /// The rooms' names, from the one that has been left longest.
    pub(super) fn ids(&self) -> Vec<String> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| path.metadata().and_then(|found| found.modified()).ok());
        paths
            .iter()
            .map(PathBuf::as_path)
            .filter_map(Path::file_stem)
            .flat_map(|id| id.to_str())
            .map(str::to_owned)
            .collect()
    }

    /// When a room was last written.
    pub(super) fn time(&self, id: &str) -> Option<SystemTime> {
        self.path(id).metadata().and_then(|found| found.modified()).ok()
    }

    pub(super) fn read(&self, id: &str) -> anyhow::Result<Stored> {
        Stored::parse(&fs::read_to_string(self.path(id))?)
    }

    /// The file holds the seats' tokens.
    pub(super) fn write(&self, id: &str, room: &Stored) -> anyhow::Result<()> {
        replace_privately(&self.path(id), format!("{MAGIC}{VERSION}\n{}\n", serde_json::to_string(room)?).as_bytes())
    }

    pub(super) fn remove(&self, id: &str) {
        if let Err(error) = fs::remove_file(self.path(id)) {
            log::warn!("cannot remove {}: {error}", self.path(id).display());
        }
    }
}
