//! Adding to the files of a run, and reading them back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Adds a record to the end of a file. If the disk fills up on the way, the part that fitted is taken back.
pub(crate) fn append_whole(file: &mut File, record: &[u8]) -> io::Result<()> {
    let end = file.seek(SeekFrom::End(0));
    file.write_all(record).inspect_err(|_| {
        // A pipe or a device has no end, and nothing to take back.
        let _ = end.and_then(|end| file.set_len(end));
    })
}

/// Whether the path is a device or a pipe, such as /dev/stdout or NUL, which can be neither replaced nor resumed.
pub(crate) fn is_stream(path: &Path) -> bool {
    // Windows' metadata does not tell, but it gives their full names a prefix of their own.
    let is_device = |full: PathBuf| {
        full.to_str().and_then(|full| full.strip_prefix(r"\\.\")).is_some_and(|name| !name.contains(':'))
    };
    cfg!(windows) && std::path::absolute(path).is_ok_and(is_device)
        || path.metadata().is_ok_and(|found| !found.is_file())
}

/// The path with a suffix added: beside the file itself, even if it was named through a link such as /dev/stdout.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let target = Some(path).filter(|path| path.is_symlink()).and_then(|link| link.canonicalize().ok());
    let mut path = target.unwrap_or_else(|| path.to_owned()).into_os_string();
    path.push(suffix);
    path.into()
}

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
