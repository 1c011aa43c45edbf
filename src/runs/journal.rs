//! A file to which a run adds whole records, and from which it resumes.
//!
//! One run at a time has it. A kill or a full disk leaves nothing worse than part of the last record, which `resume`
//! cuts off. What a record is, each format says for itself.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::claim::open_to_add;
use super::replace::cannot_write;
use crate::platform::append::append_whole;
use crate::platform::files::{is_stream, open_stream};

pub(crate) struct Journal {
    /// `None` for standard output.
    file: Option<File>,
    path: PathBuf,
    is_stream: bool,
}

impl Journal {
    /// Makes the file if there is none, and changes nothing in it.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Journal> {
        let is_stream = is_stream(path);
        let file = if is_stream { open_stream(path).with_context(|| cannot_write(path))? } else { open_to_add(path)? };
        Ok(Journal { file: Some(file), path: path.to_owned(), is_stream })
    }

    pub(super) fn standard_output() -> Journal {
        Journal { file: None, path: "standard output".into(), is_stream: true }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a device, from which nothing can resume.
    pub(crate) fn is_stream(&self) -> bool {
        self.is_stream
    }

    pub(crate) fn length(&self) -> anyhow::Result<u64> {
        self.on_disk(|file| Ok(file.metadata()?.len()))
    }

    /// Lets `read` go through what earlier runs wrote.
    pub(crate) fn read<T>(&mut self, read: impl FnOnce(&mut dyn BufRead) -> anyhow::Result<T>) -> anyhow::Result<T> {
        self.on_disk(|mut file| file.rewind())?;
        match self.file.as_ref().filter(|_| !self.is_stream) {
            Some(file) => read(&mut BufReader::with_capacity(1 << 16, file)),
            None => read(&mut io::empty()),
        }
    }

    pub(crate) fn cut(&mut self, kept: u64) -> anyhow::Result<()> {
        self.on_disk(|file| file.set_len(kept))
    }

    /// Reads, and then cuts: `read` returns how many bytes to keep. If it fails, the file stays as it was.
    pub(crate) fn resume<T>(
        &mut self,
        read: impl FnOnce(&mut dyn BufRead) -> anyhow::Result<(u64, T)>,
    ) -> anyhow::Result<T> {
        let (kept, found) = self.read(read)?;
        self.cut(kept).map(|()| found)
    }

    /// The write is not buffered, since a script may be waiting for it.
    pub(crate) fn append(&mut self, record: &[u8]) -> anyhow::Result<()> {
        let written = match &mut self.file {
            Some(stream) if self.is_stream => stream.write_all(record),
            Some(file) => append_whole(file, record),
            None => io::stdout().write_all(record).and_then(|()| io::stdout().flush()),
        };
        written.with_context(|| cannot_write(&self.path))
    }

    /// Writes over the file's first bytes.
    pub(crate) fn amend_header(&mut self, header: &[u8]) -> anyhow::Result<()> {
        self.on_disk(|mut file| file.rewind().and_then(|()| file.write_all(header)))
    }

    /// Waits until the records so far would outlast a power cut.
    pub(crate) fn sync(&mut self) -> anyhow::Result<()> {
        self.on_disk(File::sync_data)
    }

    /// Does what makes no sense for a stream.
    fn on_disk<T: Default>(&self, action: impl FnOnce(&File) -> io::Result<T>) -> anyhow::Result<T> {
        let file = self.file.as_ref().filter(|_| !self.is_stream);
        file.map_or(Ok(T::default()), action).with_context(|| cannot_write(&self.path))
    }
}
