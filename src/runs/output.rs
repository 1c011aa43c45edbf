//! Where a command's results go. Every output is checked here before the work starts, by one policy.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use same_file::Handle;

use super::journal::Journal;
use super::replace::{cannot_write, replace_with};
use crate::platform::files::is_stream;

/// Which existing file a command takes for its own earlier output, and so writes to without `--overwrite`.
#[derive(Clone, Copy)]
pub(crate) enum Own {
    Nothing,
    /// One whose start passes the test. The text says what such a file is.
    Recognised(&'static str, fn(&[u8]) -> bool),
    /// Any, since it is only added to, and is checked as the run resumes from it.
    Journal,
}

/// A file, or standard output.
pub(crate) struct Output {
    path: Option<PathBuf>,
    overwrite: bool,
    is_replacing_own: bool,
}

impl Output {
    /// Refuses an output that is one of the inputs by any name, that has no folder, or that would destroy a file which
    /// is not the command's own. No path, or `-`, is standard output.
    pub(crate) fn check(path: Option<&Path>, inputs: &[PathBuf], own: Own, overwrite: bool) -> anyhow::Result<Output> {
        let path = path.filter(|&path| !is_standard(path));
        let name = path.unwrap_or(Path::new("standard output")).display();
        let target = identity(path.unwrap_or(Path::new("-")), Handle::stdout);
        let is_input = target.is_some() && inputs.iter().any(|input| identity(input, Handle::stdin) == target);
        ensure!(!is_input, "{name} is both an input and the output");
        let mut output = Output { path: path.map(Path::to_owned), overwrite, is_replacing_own: false };
        let Some(path) = path else { return Ok(output) };

        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "{}: its folder does not exist", cannot_write(path));
        ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        if overwrite || is_stream(path) || !path.metadata().is_ok_and(|found| found.len() > 0) {
            return Ok(output);
        }
        match own {
            Own::Journal => {}
            Own::Recognised(_, is_own) if is_own(&start_of(path)?) => output.is_replacing_own = true,
            Own::Recognised(what, _) => bail!("{name} is not {what}; choose another --output, or add --overwrite"),
            Own::Nothing => bail!("{name} exists; choose another --output, or add --overwrite"),
        }
        Ok(output)
    }

    /// `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The path, if it is that of an ordinary file, which can be written again and have files beside it.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.path().filter(|path| !is_stream(path))
    }

    pub(crate) fn is_replacing_own(&self) -> bool {
        self.is_replacing_own
    }

    pub(crate) fn starts_again(&self) -> bool {
        self.overwrite
    }

    /// `None` for standard output.
    pub(crate) fn journal(&self) -> anyhow::Result<Option<Journal>> {
        self.path().map(Journal::open).transpose()
    }

    /// The path, for a command that prints other things and so cannot give this to standard output.
    pub(crate) fn needed_path(&self, argument: &str) -> anyhow::Result<&Path> {
        self.path().with_context(|| format!("{argument} must name a file, and cannot be standard output"))
    }

    pub(crate) fn replace(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.replace_with(|out| Ok(out.write_all(bytes)?))
    }

    /// A file gets all that `fill` writes, or stays as it was.
    pub(crate) fn replace_with<T>(&self, fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>) -> anyhow::Result<T> {
        if let Some(path) = self.path() {
            return replace_with(path, fill);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let filled = fill(&mut out)?;
        out.flush()?;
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

fn start_of(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    read.map(|_| start).with_context(|| format!("cannot read {}", path.display()))
}
