//! Writing files of games: adding to one, and joining those of a run's shards.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::game::version_of;
use super::{Records, ScoredGame, header, record, scan};
use crate::runs::{Journal, read_sparingly, replace_with};

/// Adds games to the end of a file.
pub(crate) struct DataWriter {
    journal: Journal,
    version: u32,
    pub(crate) games: u64,
    /// The moves in the file.
    pub(crate) positions: u64,
}

impl DataWriter {
    pub(crate) fn open(path: &Path) -> anyhow::Result<DataWriter> {
        let (mut journal, mut games, mut positions) = (Journal::open(path)?, 0, 0);
        if journal.length()? == 0 {
            journal.append(&header(1))?;
        }
        let version = journal.resume(|input| {
            scan(input, 0, |place| (games, positions) = (games + 1, positions + u64::from(place.plies)))
                .with_context(|| path.display().to_string())
        })?;
        Ok(DataWriter { journal, version, games, positions })
    }

    /// The same for a file of no great worth: if a power cut has damaged it, it is begun again.
    pub(in crate::train) fn open_or_replace(path: &Path) -> anyhow::Result<DataWriter> {
        DataWriter::open(path)
            .or_else(|error| std::fs::remove_file(path).map_or(Err(error), |()| DataWriter::open(path)))
    }

    pub(in crate::train) fn sync(&mut self) -> anyhow::Result<()> {
        self.journal.sync()
    }

    pub(crate) fn add(&mut self, game: &ScoredGame) -> anyhow::Result<()> {
        let body = game.to_body();
        if version_of(&body) > self.version {
            self.version = version_of(&body);
            self.journal.amend_header(&header(self.version))?;
        }
        self.journal.append(&record(&body)?)?;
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
    let bodies: Vec<Vec<u8>> = games.iter().map(ScoredGame::to_body).collect();
    replace_with(path, |out| {
        out.write_all(&header(bodies.iter().map(|body| version_of(body)).max().unwrap_or(1)))?;
        bodies.iter().try_for_each(|body| Ok(out.write_all(&record(body)?)?))
    })
}
