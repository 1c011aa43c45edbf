//! A run's games: a file for each generation, which gets its name only when it is whole.

use std::path::PathBuf;

use super::folder::{self, Folder, GAMES};

/// The oldest games are deleted past this size, unless the run still learns from them.
const LARGEST: u64 = 3 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Played,
    Inbox,
}

pub(super) fn path(folder: &Folder, generation: u64, source: Source) -> PathBuf {
    let suffix = if source == Source::Inbox { "-inbox" } else { "" };
    folder.path(GAMES).join(format!("{generation:09}{suffix}.selfplay"))
}

/// Where a generation's games go while it is being played.
pub(super) fn unfinished(folder: &Folder) -> PathBuf {
    folder.path(GAMES).join("unfinished")
}

pub(super) fn find(folder: &Folder, generation: u64) -> Option<(PathBuf, Source)> {
    let paths = [Source::Played, Source::Inbox].map(|source| (path(folder, generation, source), source));
    paths.into_iter().find(|(path, _)| path.is_file())
}

/// The number of the oldest generation that is left, or 0.
pub(super) fn first(folder: &Folder) -> anyhow::Result<u64> {
    let number = |path: &PathBuf| path.file_name()?.to_str()?.get(..9)?.parse().ok();
    Ok(folder.list(GAMES)?.iter().find_map(number).unwrap_or(0))
}

/// Keeps the games within their size, by deleting the oldest of those before `first_needed`.
pub(super) fn prune(folder: &Folder, first_needed: u64) -> anyhow::Result<()> {
    prune_to(folder, first_needed, LARGEST)
}

fn prune_to(folder: &Folder, first_needed: u64, largest: u64) -> anyhow::Result<()> {
    let mut size = 0;
    for generation in (0..first_needed).rev() {
        let Some((path, _)) = find(folder, generation) else { break };
        size += path.metadata().map_or(0, |file| file.len());
        if size > largest {
            // From the oldest up, so that a kill leaves no gap.
            let old: Vec<_> = (0..=generation).rev().map_while(|generation| find(folder, generation)).collect();
            return old.iter().rev().try_for_each(|(path, _)| folder::remove(path));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_games_go_but_none_that_are_needed() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::open(root.path()).unwrap();
        for generation in 0..8 {
            let source = if generation % 3 == 0 { Source::Inbox } else { Source::Played };
            std::fs::write(path(&folder, generation, source), [0; 10]).unwrap();
        }
        let kept = || Vec::from_iter((0..8).filter(|&generation| find(&folder, generation).is_some()));
        prune_to(&folder, 6, 25).unwrap();
        assert_eq!(kept(), [4, 5, 6, 7]);
        prune_to(&folder, 6, 0).unwrap();
        assert_eq!(kept(), [6, 7]);
    }
}
