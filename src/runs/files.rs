//! Reading the files of shards.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Reads a file without keeping it open, since a run may have more shards than a process may have open files.
pub(crate) fn read_sparingly(path: &Path) -> impl BufRead + use<> {
    BufReader::with_capacity(1 << 14, Reopened { path: path.to_owned(), offset: 0 })
}

struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}
