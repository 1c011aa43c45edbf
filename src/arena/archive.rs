//! A match on disk: its PGN file, and beside it the state from which it resumes.

use std::fs::File;
use std::io::{BufRead, Read, Seek, SeekFrom};

use anyhow::{Context, bail, ensure};

use super::standings::{GameResult, Standings};
use super::state::{self, Entry, SHARD_SETTING};
use crate::runs::{Journal, Settings, Sidecar, assume_programs, difference};

pub(super) struct Archive {
    pgn: Journal,
    /// `None` if the games go to a pipe or a device, from which nothing can resume.
    state: Option<Journal>,
}

/// What a state file held.
#[derive(Default)]
struct Earlier {
    length: u64,
    settings: Option<Settings>,
    unfinished: bool,
    last_game: Option<(u64, String)>,
}

impl Archive {
    /// Games are added after those that the file has. With `resume`, the earlier games go into `standings`, and
    /// `settings` become those on record.
    pub(super) fn open(
        mut pgn: Journal,
        settings: &mut Settings,
        resume: bool,
        standings: &mut Standings,
    ) -> anyhow::Result<Archive> {
        if pgn.is_stream() {
            ensure!(!resume, "{}: a match can resume only from an ordinary file", pgn.path().display());
            return Ok(Archive { pgn, state: None });
        }
        let (state_path, has_games) = (Sidecar::STATE.path(pgn.path()), pgn.length()? > 0);
        let (name, pgn_name) = (state_path.display(), pgn.path().display().to_string());
        ensure!(
            pgn.read(is_pgn)?,
            "{pgn_name} is not PGN in UTF-8, so games cannot be added to it; choose another --pgn"
        );
        let has_state = state_path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        ensure!(!resume || !has_games || has_state, "{name} is missing or empty, so there is no match to resume");
        let mut state = Journal::open(&state_path)?;
        let resumed = state.resume(|input| {
            let earlier = replay(input, resume.then_some((settings, standings))).with_context(|| name.to_string())?;
            if resume && earlier.settings.is_some() {
                earlier.last_game.map_or(Ok(()), |(offset, text)| complete(&mut pgn, offset, text.as_bytes()))?;
                return Ok((earlier.length, earlier.settings));
            }
            let shard = earlier.settings.as_ref().and_then(|earlier| earlier.get(SHARD_SETTING));
            if let Some(shard) = shard.filter(|&shard| has_games && Some(shard) != settings.get(SHARD_SETTING)) {
                bail!("{pgn_name} is shard {shard} of a match, as {name} says; choose another --pgn");
            }
            ensure!(
                !(earlier.unfinished && has_games),
                "{name} holds an unfinished match: carry on with --resume, or delete it to start another"
            );
            Ok((0, None))
        })?;
        match resumed {
            Some(recorded) => *settings = recorded,
            None => store(&mut state, Sidecar::STATE.first_line() + &Entry::Settings(settings.clone()).line()?)?,
        }
        // An editor may have left the last line open.
        if pgn.length()? > 0 && read_at(&pgn, pgn.length()? - 1, 1)? != b"\n" {
            store(&mut pgn, "\n\n")?;
        }
        Ok(Archive { pgn, state: Some(state) })
    }

    pub(super) fn add(&mut self, result: GameResult, pgn: &str) -> anyhow::Result<()> {
        if let Some(state) = &mut self.state {
            store(state, Entry::Game { result, pgn_offset: self.pgn.length()?, pgn: pgn.into() }.line()?)?;
        }
        store(&mut self.pgn, pgn)
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.state.map_or(Ok(()), |mut state| store(&mut state, Entry::Finished.line()?))
    }
}

/// A game may have taken hours, so it is made to outlast a power cut.
fn store(journal: &mut Journal, record: impl AsRef<[u8]>) -> anyhow::Result<()> {
    journal.append(record.as_ref()).and_then(|()| journal.sync())
}

/// Whether a file is empty, or has tags near its start in the encoding that the new games will have.
fn is_pgn(input: &mut dyn BufRead) -> anyhow::Result<bool> {
    const TITLE_LINES: usize = 5;
    let mut start = Vec::new();
    input.take(1 << 20).read_to_end(&mut start)?;
    let is_utf8 = str::from_utf8(&start).err().is_none_or(|error| error.error_len().is_none()) && !start.contains(&0);
    let text = String::from_utf8_lossy(&start);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['%', ';'])).take(TITLE_LINES);
    let is_tag = |line: &str| {
        line.starts_with('[')
            && line.split_once(" \"").is_some_and(|(name, _)| name[1..].chars().all(char::is_alphanumeric))
    };
    Ok(is_utf8 && ("[Game \"".starts_with(text.trim()) || lines.any(is_tag)))
}

fn replay(state: &mut dyn BufRead, mut resumed: Option<(&Settings, &mut Standings)>) -> anyhow::Result<Earlier> {
    let mut earlier = Earlier::default();
    earlier.length = state::read(state, |entry| {
        earlier.unfinished = matches!(entry, Entry::Game { .. });
        match entry {
            Entry::Settings(before) => {
                resumed.as_ref().map_or(Ok(()), |(now, _)| check_unchanged(before.clone(), now))?;
                earlier.settings = Some(before);
            }
            Entry::Game { result, pgn_offset, pgn } => {
                let fits = resumed.as_mut().is_none_or(|(_, standings)| standings.add(result));
                ensure!(fits, "it is damaged: game {} is there twice, or has no result", result.number);
                earlier.last_game = Some((pgn_offset, pgn));
            }
            Entry::Finished => {}
        }
        Ok(())
    })?;
    Ok(earlier)
}

fn check_unchanged(mut before: Settings, now: &Settings) -> anyhow::Result<()> {
    assume_programs(&mut before, now);
    let Some((key, before, now)) = difference(&before, now) else { return Ok(()) };
    bail!("it is of another match: {key} was '{before}', and is now '{now}'")
}

/// Writes whatever the PGN file lacks of its last game.
fn complete(pgn: &mut Journal, offset: u64, game: &[u8]) -> anyhow::Result<()> {
    let changed = || format!("{} has been changed since the match stopped, so it cannot resume", pgn.path().display());
    ensure!(pgn.length()? >= offset, changed());
    let missing = game.strip_prefix(read_at(pgn, offset, game.len())?.as_slice()).with_context(changed)?;
    store(pgn, missing)
}

fn read_at(pgn: &Journal, offset: u64, length: usize) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(pgn.path()).and_then(|mut file| {
        file.seek(SeekFrom::Start(offset))?;
        file.take(length as u64).read_to_end(&mut bytes)
    });
    read.map(|_| bytes).with_context(|| pgn.path().display().to_string())
}
