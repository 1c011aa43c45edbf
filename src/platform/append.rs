//! Adding to a file on a disk that may be full.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// Adds a record to the end of a file. If the disk fills up on the way, the part that fitted is taken back.
pub(crate) fn append_whole(file: &mut File, record: &[u8]) -> io::Result<()> {
    let end = file.seek(SeekFrom::End(0))?;
    file.write_all(record).inspect_err(|_| drop(file.set_len(end)))
}
