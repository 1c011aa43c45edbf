//! Writing files of games: adding to one, and joining those of a run's shards.

use std::fs::{File, TryLockError};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::{Records, ScoredGame, VERSION, header, record, scan, version_of};
use crate::runs::{append_whole, is_stream, output, read_sparingly};

/// Adds games to the end of a file.
pub(crate) struct DataWriter {
    file: File,
    path: PathBuf,
    /// The version that the file is known to have reached.
    version: u32,
    pub(crate) games: u64,
    /// The moves in the file.
    pub(crate) positions: u64,
}

impl DataWriter {
    pub(crate) fn open(path: &Path) -> anyhow::Result<DataWriter> {
        let open = || {
            let mut file = open_alone(path)?;
            if file.metadata()?.len() == 0 {
                append_whole(&mut file, &header(1))?;
                file.rewind()?;
            }
            let (mut games, mut positions) = (0, 0);
            let end = scan(&file, 0, |place| (games, positions) = (games + 1, positions + u64::from(place.plies)))?;
            file.set_len(end)?;
            anyhow::Ok(DataWriter { file, path: path.to_owned(), version: 1, games, positions })
        };
        open().with_context(|| path.display().to_string())
    }

    /// The same for a file of no great worth: if a power cut has damaged it, it is begun again.
    pub(in crate::train) fn open_or_replace(path: &Path) -> anyhow::Result<DataWriter> {
        DataWriter::open(path)
            .or_else(|error| std::fs::remove_file(path).map_or(Err(error), |()| DataWriter::open(path)))
    }

    pub(in crate::train) fn sync(&self) -> anyhow::Result<()> {
        self.file.sync_all().with_context(|| self.path.display().to_string())
    }

    pub(crate) fn add(&mut self, game: &ScoredGame) -> anyhow::Result<()> {
        let (body, name) = (game.to_body(), || self.path.display().to_string());
        if version_of(&body) > self.version {
            self.version = version_of(&body);
            self.file.rewind().and_then(|()| self.file.write_all(&header(self.version))).with_context(name)?;
        }
        append_whole(&mut self.file, &record(&body)?).with_context(name)?;
        self.games += 1;
        self.positions += game.plies.len() as u64;
        Ok(())
    }

    /// Takes a game from each shard in turn, as their numbers were dealt, until there are `wanted` positions or a shard
    /// runs out. Returns the games and the positions that were written.
    pub(crate) fn interleave(shards: &[PathBuf], wanted: u64, out: &mut dyn Write) -> anyhow::Result<(u64, u64)> {
        let open = |path: &PathBuf| Records::open(read_sparingly(path)).with_context(|| path.display().to_string());
        let mut open = shards.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
        out.write_all(&header(open.iter().map(|shard| shard.version).max().unwrap_or(1)))?;
        let (mut games, mut positions) = (0, 0);
        for turn in (0..shards.len()).cycle() {
            let next = open[turn].next().with_context(|| shards[turn].display().to_string())?;
            let Some((body, plies)) = next.filter(|_| positions < wanted) else { break };
            out.write_all(&record(body)?)?;
            (games, positions) = (games + 1, positions + u64::from(plies));
        }
        Ok((games, positions))
    }
}

/// Writes a whole file of games at once.
pub(in crate::train) fn write_games(path: &Path, games: &[ScoredGame]) -> anyhow::Result<()> {
    output::replace_with(path, |out| {
        out.write_all(&header(VERSION))?;
        games.iter().try_for_each(|game| Ok(out.write_all(&record(&game.to_body())?)?))
    })
}

/// Keeps other writers out, but not `fit`, which may read the file while it grows.
fn open_alone(path: &Path) -> anyhow::Result<File> {
    const TAKEN: &str = "another run is adding to this file";
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    if is_stream(path) {
        bail!("it is not an ordinary file");
    }
    let mut options = File::options();
    // Windows' locks would keep readers out too. This is `FILE_SHARE_READ`.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    match options.read(true).write(true).create(true).truncate(false).open(path) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION) => bail!(TAKEN),
        // Some network file systems have no locks, which is no reason to refuse.
        Ok(file) if !cfg!(windows) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => bail!(TAKEN),
        opened => Ok(opened?),
    }
}
