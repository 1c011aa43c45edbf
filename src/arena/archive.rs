//! A match on disk: its PGN file, and beside it the state from which it resumes.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::standings::{GameResult, Standings};
use super::state::{self, Entry, state_path};
use crate::runs::{Settings, append_whole, difference, is_stream};

/// A file that is only added to, and whose errors name it.
struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    fn open(path: &Path, options: &mut std::fs::OpenOptions) -> anyhow::Result<Log> {
        let file = options.create(true).open(path).with_context(|| path.display().to_string())?;
        Ok(Log { file, path: path.into() })
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut File) -> io::Result<T>) -> anyhow::Result<T> {
        action(&mut self.file).with_context(|| self.path.display().to_string())
    }

    fn length(&mut self) -> anyhow::Result<u64> {
        self.with(|file| file.seek(SeekFrom::End(0)))
    }

    fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.with(|file| append_whole(file, bytes).and_then(|()| file.sync_data()))
    }
}

pub(super) struct Archive {
    pgn: Log,
    /// `None` if the games go to a pipe or a device, from which nothing can resume.
    state: Option<Log>,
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
        path: &Path,
        settings: Settings,
        resume: bool,
        standings: &mut Standings,
    ) -> anyhow::Result<Archive> {
        // Windows does not let a file that is open for appending be cut back.
        let mut pgn = Log::open(path, File::options().write(true).append(cfg!(unix)))?;
        if is_stream(path) {
            ensure!(!resume, "{}: a match can resume only from an ordinary file", path.display());
            return Ok(Archive { pgn, state: None });
        }
        let (state_path, has_games) = (state_path(path), pgn.length()? > 0);
        let name = state_path.display();
        let has_state = state_path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        ensure!(!resume || !has_games || has_state, "{name} is missing or empty, so there is no match to resume");
        let mut state = Log::open(&state_path, File::options().read(true).write(true))?;
        // A file system with no locks is no reason not to play.
        if let Err(TryLockError::WouldBlock) = state.file.try_lock() {
            bail!("{}: another match is writing to it", path.display());
        }
        let earlier =
            replay(&state.file, resume.then_some((&settings, standings))).with_context(|| name.to_string())?;
        if resume && earlier.begun {
            if let Some((offset, text)) = earlier.last_game {
                complete(&mut pgn, offset, text.as_bytes())?;
            }
            state.with(|file| file.set_len(earlier.length))?;
        } else {
            ensure!(
                !(earlier.unfinished && has_games),
                "{name} holds an unfinished match: carry on with --resume, or delete it to start another"
            );
            state.with(|file| file.set_len(0))?;
            state.append((state::first_line() + &Entry::Settings(settings).line()?).as_bytes())?;
        }
        Ok(Archive { pgn, state: Some(state) })
    }

    pub(super) fn add(&mut self, result: GameResult, pgn: &str) -> anyhow::Result<()> {
        let Some(state) = &mut self.state else { return self.pgn.with(|file| file.write_all(pgn.as_bytes())) };
        state.append(Entry::Game { result, pgn_offset: self.pgn.length()?, pgn: pgn.into() }.line()?.as_bytes())?;
        self.pgn.append(pgn.as_bytes())
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.state.map_or(Ok(()), |mut state| state.append(Entry::Finished.line()?.as_bytes()))
    }
}

fn replay(state: &File, mut resumed: Option<(&Settings, &mut Standings)>) -> anyhow::Result<Earlier> {
    let mut earlier = Earlier::default();
    earlier.length = state::read(BufReader::new(state), |entry| {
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
fn complete(pgn: &mut Log, offset: u64, game: &[u8]) -> anyhow::Result<()> {
    let (mut present, length, name) = (Vec::new(), pgn.length()?, pgn.path.display());
    let changed = || format!("{name} has been changed since the match stopped, so it cannot resume");
    ensure!(length >= offset, changed());
    let mut file = File::open(&pgn.path).with_context(|| name.to_string())?;
    let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(game.len() as u64).read_to_end(&mut present));
    read.with_context(|| name.to_string())?;
    let missing = game.strip_prefix(present.as_slice()).with_context(changed)?;
    pgn.append(missing)
}
