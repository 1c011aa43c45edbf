//! A match on disk: its PGN file, and beside it the state from which it resumes.

use std::fs::File;
use std::io::{BufRead, Read, Seek, SeekFrom};

use anyhow::{Context, bail, ensure};

use super::standings::{GameResult, Standings};
use super::state::{self, Entry};
use crate::runs::{Journal, Settings, Sidecar, difference};

pub(super) struct Archive {
    pgn: Journal,
    /// `None` if the games go to a pipe or a device, from which nothing can resume.
    state: Option<Journal>,
}

/// What a state file held.
#[derive(Default)]
struct Earlier {
    length: u64,
    begun: bool,
    unfinished: bool,
    last_game: Option<(u64, String)>,
}

impl Archive {
    /// Games are added after those that the file has. With `resume`, the earlier games go into `standings`.
    pub(super) fn open(
        mut pgn: Journal,
        settings: Settings,
        resume: bool,
        standings: &mut Standings,
    ) -> anyhow::Result<Archive> {
        if pgn.is_stream() {
            ensure!(!resume, "{}: a match can resume only from an ordinary file", pgn.path().display());
            return Ok(Archive { pgn, state: None });
        }
        let (state_path, has_games) = (Sidecar::STATE.path(pgn.path()), pgn.length()? > 0);
        let name = state_path.display();
        let has_state = state_path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        ensure!(!resume || !has_games || has_state, "{name} is missing or empty, so there is no match to resume");
        let mut state = Journal::open(&state_path)?;
        let is_resumed = state.resume(|input| {
            let earlier = replay(input, resume.then_some((&settings, standings))).with_context(|| name.to_string())?;
            if resume && earlier.begun {
                earlier.last_game.map_or(Ok(()), |(offset, text)| complete(&mut pgn, offset, text.as_bytes()))?;
                return Ok((earlier.length, true));
            }
            ensure!(
                !(earlier.unfinished && has_games),
                "{name} holds an unfinished match: carry on with --resume, or delete it to start another"
            );
            Ok((0, false))
        })?;
        if !is_resumed {
            store(&mut state, Sidecar::STATE.first_line() + &Entry::Settings(settings).line()?)?;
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

fn replay(state: &mut dyn BufRead, mut resumed: Option<(&Settings, &mut Standings)>) -> anyhow::Result<Earlier> {
    let mut earlier = Earlier::default();
    earlier.length = state::read(state, |entry| {
        earlier.unfinished = matches!(entry, Entry::Game { .. });
        match entry {
            Entry::Settings(before) => {
                earlier.begun = true;
                resumed.as_ref().map_or(Ok(()), |(now, _)| check_unchanged(&before, now))?;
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

fn check_unchanged(before: &Settings, now: &Settings) -> anyhow::Result<()> {
    let Some((key, before, now)) = difference(before, now) else { return Ok(()) };
    bail!("it is of another match: {key} was '{before}', and is now '{now}'")
}

/// Writes whatever the PGN file lacks of its last game.
fn complete(pgn: &mut Journal, offset: u64, game: &[u8]) -> anyhow::Result<()> {
    let (mut present, length, name) = (Vec::new(), pgn.length()?, pgn.path().display());
    let changed = || format!("{name} has been changed since the match stopped, so it cannot resume");
    ensure!(length >= offset, changed());
    let mut file = File::open(pgn.path()).with_context(|| name.to_string())?;
    let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(game.len() as u64).read_to_end(&mut present));
    read.with_context(|| name.to_string())?;
    let missing = game.strip_prefix(present.as_slice()).with_context(changed)?;
    store(pgn, missing)
}
