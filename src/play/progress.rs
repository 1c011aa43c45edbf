//! Which puzzles the person at this machine has solved. The page chooses their keys and their marks.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::{fs, io};

use anyhow::{Context, ensure};

use super::lock::lock;
use super::store::Store;
use crate::runs::replace;

const MAGIC: &str = "hanxin-progress ";
const VERSION: &str = "1";

/// A higher mark is a better one.
pub(super) type Progress = BTreeMap<String, u8>;

/// A file is a line with the magic and the version, and then JSON.
pub(super) fn parse(text: &str) -> anyhow::Result<Progress> {
    let (version, json) =
        text.strip_prefix(MAGIC).and_then(|rest| rest.split_once('\n')).context("it is no record of progress")?;
    ensure!(version.trim() == VERSION, "it is from a later version of Hanxin");
    serde_json::from_str(json).context("it is damaged")
}

/// Adds to what is stored, and returns all of it. A file that cannot be read is left as it is.
pub(super) fn merge(store: &Store, news: Progress) -> anyhow::Result<Progress> {
    static WRITING: Mutex<()> = Mutex::new(());
    let (_writing, path) = (lock(&WRITING), store.folder.join("puzzles.progress"));
    let before = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::new()),
        text => text.map_err(Into::into).and_then(|text| parse(&text)),
    };
    let before = before.with_context(|| format!("cannot read {}", path.display()))?;
    let mut all = before.clone();
    for (key, mark) in news {
        all.entry(key).and_modify(|old| *old = mark.max(*old)).or_insert(mark);
    }
    if all != before {
        replace(&path, format!("{MAGIC}{VERSION}\n{}\n", serde_json::to_string(&all)?).as_bytes())?;
    }
    Ok(all)
}
