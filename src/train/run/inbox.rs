//! Taking in games that were played elsewhere.
//!
//! A file is moved to the queue, cut there into generations, and those are moved to the run's games one by one. Each
//! step is a rename or can be done again, so a kill neither loses a game nor counts one twice.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::folder::{self, Folder, INBOX, QUEUE};
use crate::runs::{Note, Sidecar};
use crate::train::data::{each_game, write_games};

/// A file that no note vouches for is taken once it has not changed for this long.
const SETTLING: Duration = Duration::from_mins(1);

#[derive(Default)]
pub(super) struct Inbox {
    /// Each file that was turned away, with when it had last changed.
    refused: HashMap<PathBuf, SystemTime>,
}

impl Inbox {
    /// A file of about `positions` positions that is ready to become a generation. `warn` is told once of a bad file.
    pub(super) fn next(
        &mut self,
        folder: &Folder,
        positions: u64,
        mut warn: impl FnMut(anyhow::Error),
    ) -> anyhow::Result<Option<PathBuf>> {
        let whole = folder.path(QUEUE).join("whole");
        if folder.list(QUEUE)?.is_empty() {
            let files = folder.list(INBOX)?;
            self.refused.retain(|file, _| files.binary_search(file).is_ok());
            let Some(file) = files.iter().find(|file| self.is_ready(file, &mut warn)) else { return Ok(None) };
            let note = Sidecar::SHARD.path(file);
            folder::rename(file, &whole)?;
            if note.is_file() {
                folder::remove(&note)?;
            }
        }
        if whole.exists() {
            cut_up(folder, &whole, positions)?;
        }
        Ok(folder.list(QUEUE)?.into_iter().next())
    }

    fn is_ready(&mut self, file: &Path, warn: &mut impl FnMut(anyhow::Error)) -> bool {
        // Programs that copy, and Hanxin itself, hide a file behind a dot until it is whole.
        let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let found = file.symlink_metadata().ok().filter(|found| found.is_file());
        let Some(changed) = found.and_then(|found| found.modified().ok()) else { return false };
        if is_hidden
            || file.extension().is_some_and(|found| found == Sidecar::SHARD.extension)
            || self.refused.get(file) == Some(&changed)
        {
            return false;
        }
        let is_whole = match Note::of(file) {
            Ok(Some(Note { ending: None, .. })) => false,
            Ok(Some(Note { ending: Some(ending), .. })) if ending.vouches_for(file).unwrap_or(false) => true,
            _ => changed.elapsed().is_ok_and(|age| age >= SETTLING),
        };
        let refuse = |error| {
            self.refused.insert(file.to_owned(), changed);
            warn(error);
        };
        is_whole && each_game(file, |_| Ok(())).map_err(refuse).is_ok()
    }
}

fn cut_up(folder: &Folder, whole: &Path, positions: u64) -> anyhow::Result<()> {
    // An earlier try may have cut to another size.
    folder.list(QUEUE)?.iter().filter(|&piece| piece != whole).try_for_each(|piece| folder::remove(piece))?;
    let (mut games, mut held, mut pieces) = (Vec::new(), 0, 0);
    let piece = |number: u64| folder.path(QUEUE).join(format!("{number:09}.selfplay"));
    each_game(whole, |game| {
        held += game.plies.len() as u64;
        games.push(game);
        if held >= positions {
            write_games(&piece(pieces), &std::mem::take(&mut games))?;
            (held, pieces) = (0, pieces + 1);
        }
        Ok(())
    })?;
    if !games.is_empty() {
        write_games(&piece(pieces), &games)?;
    }
    folder::remove(whole)
}
