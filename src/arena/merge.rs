//! The shards of a match as the one match that a single job would have played.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::contest::{Contest, Plan};
use super::standings::{GameResult, Standings};
use super::state::{self, Entry, SHARD_SETTING};
use crate::runs::{Settings, Sidecar};

/// A game's result, and where its PGN is.
struct Stored<'a> {
    result: GameResult,
    file: &'a Path,
    offset: u64,
    length: usize,
    checksum: u32,
}

pub(crate) struct Merged<'a> {
    pub(crate) contest: Contest,
    pub(crate) standings: Standings,
    /// The games that come after the one that decided the test.
    pub(crate) surplus: u64,
    /// Whether some shards say which programs played, and others do not.
    pub(crate) lacks_programs: bool,
    settings: Settings,
    games: Vec<Stored<'a>>,
}

impl<'a> Merged<'a> {
    /// Reads the state beside each shard's PGN file, and counts the games in the order of their numbers.
    pub(crate) fn gather(plan: &Plan, shards: &'a [PathBuf]) -> anyhow::Result<Merged<'a>> {
        ensure!(plan.names.len() >= 2 && plan.games.is_some(), "the shards' notes are damaged: they plan no match");
        let (mut each, mut found) = (Vec::new(), HashMap::new());
        for file in shards {
            let path = Sidecar::STATE.path(file);
            each.push(read_state(file, &path, &mut found).with_context(|| path.display().to_string())?);
        }
        let lacks_programs = each.array_windows().any(|[one, next]| one.len() != next.len());
        let mut settings = each.into_iter().min_by_key(Settings::len).unwrap_or_default();
        settings.remove(SHARD_SETTING);
        let contest = plan.contest(None);
        let (mut standings, mut games) = (Standings::new(&contest.schedule), Vec::new());
        for number in contest.schedule.numbers() {
            let game = found.remove(&number).with_context(|| format!("game {number} is in no shard's state file"))?;
            ensure!(
                standings.add(game.result),
                "{}: game {number} has no result",
                Sidecar::STATE.path(game.file).display()
            );
            games.push(game);
            if contest.accepted(&standings).is_some() {
                break;
            }
        }
        let surplus = contest.schedule.total().unwrap_or(0) - standings.games();
        Ok(Merged { contest, standings, surplus, lacks_programs, settings, games })
    }

    /// Writes the games, and a state from which the match can be made longer.
    pub(crate) fn write(&self, games: &mut dyn Write, state: &mut dyn Write) -> anyhow::Result<()> {
        state.write_all((Sidecar::STATE.first_line() + &Entry::Settings(self.settings.clone()).line()?).as_bytes())?;
        let mut pgn_offset = 0;
        for game in &self.games {
            let pgn = game.read().with_context(|| game.file.display().to_string())?;
            games.write_all(pgn.as_bytes())?;
            state.write_all(Entry::Game { result: game.result, pgn_offset, pgn }.line()?.as_bytes())?;
            pgn_offset += game.length as u64;
        }
        state.write_all(Entry::Finished.line()?.as_bytes())?;
        Ok(games.flush()?)
    }
}

impl Stored<'_> {
    fn read(&self) -> io::Result<String> {
        let (mut file, mut pgn) = (File::open(self.file)?, String::new());
        file.seek(SeekFrom::Start(self.offset))?;
        file.take(self.length as u64).read_to_string(&mut pgn)?;
        if crc32fast::hash(pgn.as_bytes()) != self.checksum {
            return Err(io::Error::other(format!("game {} is not what its state file says", self.result.number)));
        }
        Ok(pgn)
    }
}

fn read_state<'a>(file: &'a Path, path: &Path, found: &mut HashMap<u64, Stored<'a>>) -> anyhow::Result<Settings> {
    let mut settings = Settings::new();
    state::read(BufReader::new(File::open(path)?), |entry| {
        match entry {
            Entry::Settings(own) => settings = own,
            Entry::Game { result, pgn_offset, pgn } => {
                let checksum = crc32fast::hash(pgn.as_bytes());
                let game = Stored { result, file, offset: pgn_offset, length: pgn.len(), checksum };
                ensure!(found.insert(result.number, game).is_none(), "game {} was played twice", result.number);
            }
            Entry::Finished => {}
        }
        Ok(())
    })?;
    Ok(settings)
}
