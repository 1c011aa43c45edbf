//! A file to which a run adds whole records, and from which it resumes.
//!
//! One run at a time has it. A kill or a full disk leaves nothing worse than part of the last record, which `resume`
//! cuts off. What a record is, each format says for itself.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::replace::{cannot_write, open_stream};
use crate::platform::files::{append_whole, is_stream, open_alone};

pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    is_stream: bool,
}

impl Journal {
    /// Makes the file if there is none, and changes nothing in it.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Journal> {
        let is_stream = is_stream(path);
        let file = if is_stream {
            open_stream(path)?
        } else {
            let alone = open_alone(path).with_context(|| cannot_write(path))?;
            alone.with_context(|| format!("another run is writing {}", path.display()))?
        };
        Ok(Journal { file, path: path.to_owned(), is_stream })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a device, from which nothing can resume.
    pub(crate) fn is_stream(&self) -> bool {
        self.is_stream
    }

    pub(crate) fn length(&self) -> anyhow::Result<u64> {
        if self.is_stream { Ok(0) } else { Ok(self.file.metadata().with_context(|| cannot_write(&self.path))?.len()) }
    }

    /// Lets `read` go through what earlier runs wrote. It returns how many bytes to keep, and what it found. If it
    /// fails, the file stays as it was.
    pub(crate) fn resume<T>(
        &mut self,
        read: impl FnOnce(&mut dyn BufRead) -> anyhow::Result<(u64, T)>,
    ) -> anyhow::Result<T> {
        if self.is_stream {
            return Ok(read(&mut io::empty())?.1);
        }
        self.write(File::rewind)?;
        let (kept, found) = read(&mut BufReader::with_capacity(1 << 16, &self.file))?;
        self.write(|file| file.set_len(kept))?;
        Ok(found)
    }

    /// The write is not buffered, since a script may be waiting for it.
    pub(crate) fn append(&mut self, record: &[u8]) -> anyhow::Result<()> {
        self.write(|file| append_whole(file, record))
    }

    /// Writes over the file's first bytes.
    pub(crate) fn amend_header(&mut self, header: &[u8]) -> anyhow::Result<()> {
        self.write(|file| file.rewind().and_then(|()| file.write_all(header)))
    }

    /// Waits until the records so far would outlast a power cut.
    pub(crate) fn sync(&mut self) -> anyhow::Result<()> {
        if self.is_stream { Ok(()) } else { self.write(|file| file.sync_data()) }
    }

    fn write(&mut self, action: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
        action(&mut self.file).with_context(|| cannot_write(&self.path))
    }
}
