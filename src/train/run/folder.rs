//! A run's folder: what is in it, and that only one run uses it.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::platform::files::while_held;
use crate::runs::{Journal, is_draft, replace};

const MARKER: &str = "run.lock";
const MAGIC: &[u8] = b"hanxin-run 1\n";
pub(super) const BEST: &str = "best.nnue";
pub(super) const LATEST: &str = "latest.nnue";
pub(super) const START: &str = "start.nnue";
pub(super) const CHECKPOINT: &str = "checkpoint";
pub(super) const CURVE: &str = "curve.csv";
pub(super) const CHART: &str = "curve.svg";
pub(super) const GAMES: &str = "games";
pub(super) const QUEUE: &str = "queue";
pub(super) const INBOX: &str = "inbox";

pub(super) struct Folder {
    root: PathBuf,
    /// The system lets go of the lock however the process ends.
    _lock: Journal,
}

impl Folder {
    pub(super) fn open(root: &Path) -> anyhow::Result<Folder> {
        let folder = Folder { root: root.to_owned(), _lock: claim(root).with_context(|| root.display().to_string())? };
        for path in ["", GAMES, QUEUE, INBOX].map(|name| folder.path(name)) {
            fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        }
        for name in ["", GAMES, QUEUE] {
            folder.list(name)?.iter().filter(|path| is_draft(path)).try_for_each(|path| remove(path))?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        replace(&self.path(name), bytes)
    }

    /// What a subfolder holds, in the order of the names.
    pub(super) fn list(&self, name: &str) -> anyhow::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(self.path(name)).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.with_context(|| self.path(name).display().to_string())?;
        paths.sort();
        Ok(paths)
    }
}

fn claim(root: &Path) -> anyhow::Result<Journal> {
    fs::create_dir_all(root)?;
    if !root.join(MARKER).exists() {
        let ours = [BEST, LATEST, START, CHECKPOINT, CURVE, CHART, GAMES, QUEUE];
        if let Some(name) = ours.into_iter().find(|name| root.join(name).symlink_metadata().is_ok()) {
            bail!("it is not the folder of a run, and its {name} would be overwritten; choose another");
        }
    }
    let mut marker = Journal::open(&root.join(MARKER))?;
    let written = marker.resume(|input| {
        let mut found = Vec::new();
        input.take(64).read_to_end(&mut found)?;
        ensure!(MAGIC.starts_with(&found), "its {MARKER} is not of this release's runs");
        Ok((found.len() as u64, found.len()))
    })?;
    marker.append(&MAGIC[written..])?;
    Ok(marker)
}

pub(super) fn remove(path: &Path) -> anyhow::Result<()> {
    while_held(|| fs::remove_file(path)).with_context(|| format!("cannot remove {}", path.display()))
}

pub(super) fn rename(from: &Path, to: &Path) -> anyhow::Result<()> {
    while_held(|| fs::rename(from, to)).with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}
