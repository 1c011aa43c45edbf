//! Where a command's results go. Every output is checked here before the work starts, by one policy.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, anyhow, ensure};
use same_file::Handle;

use super::claim::Claim;
use super::journal::Journal;
use super::replace::{cannot_write, replace_with};
use super::sidecar::Sidecar;
use crate::platform::files::{descriptor, is_stream, target};

/// Which existing file a command takes for its own earlier output, and so writes to without `--overwrite`.
#[derive(Clone, Copy)]
pub(crate) enum Own {
    Nothing,
    /// One whose content passes the test. The text says what such a file is.
    Recognised(&'static str, fn(&[u8]) -> bool),
    /// Any that the command, having read it, does not meet with a `refusal`.
    Inspected,
    /// Any, since it is only added to, and is checked as the run resumes from it.
    Journal,
}

/// A file, or standard output.
pub(crate) struct Output {
    path: Option<PathBuf>,
    is_file: bool,
    overwrite: bool,
    /// The file's length and time when it was checked or last written.
    seen: Mutex<Option<(u64, SystemTime)>>,
    _claim: Option<Claim>,
}

impl Output {
    /// Refuses an output that is one of the inputs by any name, that cannot be written, that another run is writing, or
    /// that would destroy a file which is not the command's own. No path, or `-`, is standard output.
    pub(crate) fn check(path: Option<&Path>, inputs: &[PathBuf], own: Own, overwrite: bool) -> anyhow::Result<Output> {
        let path = path.filter(|&path| !is_standard(path));
        let name = path.unwrap_or(Path::new("standard output")).display();
        let written = identity(path.unwrap_or(Path::new("-")), Handle::stdout);
        let is_input = written.is_some() && inputs.iter().any(|input| identity(input, Handle::stdin) == written);
        ensure!(!is_input, "{name} is both an input and the output");
        drop(written);

        path.map_or(Ok(()), |path| check_place(path).with_context(|| cannot_write(path)))?;
        let file = path.filter(|path| !is_stream(path));
        let _claim = file.filter(|_| !matches!(own, Own::Journal)).map(Claim::take).transpose()?;
        let seen = Mutex::new(file.and_then(stamp));
        let output = Output { path: path.map(Path::to_owned), is_file: file.is_some(), overwrite, seen, _claim };
        match own {
            _ if overwrite || file.and_then(stamp).is_none_or(|(length, _)| length == 0) => Ok(output),
            Own::Nothing => Err(output.refusal("exists")),
            Own::Recognised(what, is_own) if !is_own(&output.content()?) => {
                Err(output.refusal(&format!("is not {what}")))
            }
            Own::Recognised(..) | Own::Inspected | Own::Journal => Ok(output),
        }
    }

    /// The same for a command that only prints.
    pub(crate) fn check_standard(inputs: &[PathBuf]) -> anyhow::Result<()> {
        Output::check(None, inputs, Own::Nothing, false).map(drop)
    }

    /// Checks the names of the files that the run will keep beside this one.
    pub(crate) fn check_sidecars(&self, sidecars: impl IntoIterator<Item = Sidecar>) -> anyhow::Result<()> {
        self.file().map_or(Ok(()), |file| sidecars.into_iter().try_for_each(|sidecar| sidecar.check_beside(file)))
    }

    /// `why` reads on from the file's name.
    pub(crate) fn refusal(&self, why: &str) -> anyhow::Error {
        anyhow!("{} {why}; choose another --output, or add --overwrite", self.name())
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display {
        self.path().unwrap_or(Path::new("standard output")).display()
    }

    /// `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The path, if it is that of an ordinary file, which can be written again and have files beside it.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.path().filter(|_| self.is_file)
    }

    /// Whether it is standard output by any name, so that the command must say all else on standard error.
    pub(crate) fn is_standard(&self) -> bool {
        self.path().is_none_or(|path| descriptor(path) == Some(1))
    }

    pub(crate) fn starts_again(&self) -> bool {
        self.overwrite
    }

    /// What the file holds, or only the start of one that is larger than any that a command holds in memory.
    pub(crate) fn content(&self) -> anyhow::Result<Vec<u8>> {
        const LARGEST: u64 = 1 << 30;
        let mut content = Vec::new();
        if let Some((file, (length, _))) = self.file().and_then(|file| Some((file, stamp(file)?))) {
            let most = if length > LARGEST { 1 << 16 } else { LARGEST };
            let read = File::open(file).and_then(|file| file.take(most).read_to_end(&mut content));
            read.with_context(|| format!("cannot read {}", self.name()))?;
        }
        Ok(content)
    }

    pub(crate) fn journal(&self) -> anyhow::Result<Journal> {
        self.path().map_or_else(|| Ok(Journal::standard_output()), Journal::open)
    }

    /// Writes a result that later ones may improve on. A stream cannot take anything back, so it gets only the last.
    pub(crate) fn update(&self, bytes: &[u8], is_last: bool) -> anyhow::Result<()> {
        if is_last || self.is_file { self.replace_with(|out| Ok(out.write_all(bytes)?)) } else { Ok(()) }
    }

    /// A file gets all that `fill` writes, or stays as it was.
    pub(crate) fn replace_with<T>(&self, fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let Some(path) = self.path() else {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            let filled = fill(&mut out)?;
            out.flush()?;
            return Ok(filled);
        };
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let filled = replace_with(path, |out| {
            let (filled, now) = (fill(out)?, self.file().and_then(stamp));
            let is_as_seen = self.overwrite || now.is_none() || now == *seen;
            if is_as_seen { Ok(filled) } else { Err(self.refusal("was changed by something else during the run")) }
        })?;
        *seen = self.file().and_then(stamp);
        Ok(filled)
    }
}

fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Only an ordinary file has one: a terminal may well be both input and output, and opening a pipe could wait for ever.
fn identity(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle =
        if is_standard(path) { standard() } else { Handle::from_path(Some(path).filter(|path| path.is_file())?) };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
}

fn check_place(path: &Path) -> anyhow::Result<()> {
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !names_a_folder && path.file_name().is_some(), "it is a folder");
    if is_stream(path) {
        return Ok(());
    }
    let target = target(path);
    let folder = target.parent().filter(|folder| !folder.is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
    match path.metadata() {
        // Renaming over it would succeed, and so would anything that root does.
        Ok(found) => ensure!(!found.permissions().readonly(), "it is read-only"),
        Err(error) => ensure!(error.kind() == io::ErrorKind::NotFound, "{error}"),
    }
    Ok(())
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    file.metadata().ok().map(|found| (found.len(), found.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
}
