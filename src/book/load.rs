//! Opening a book's file, whose kind is told by its content.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::foreign::Foreign;
use super::text::{LONGEST_LINE, MAGIC};
use super::{Book, BookError};
use crate::board::Position;

impl Book {
    /// Reads Hanxin's book, or opens ElephantEye's `BOOK.DAT` to be looked up in place. With the feature `sqlite`, which
    /// is on by default, it also opens BingHe's `.obk` and `.xqb`.
    pub fn load(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        let error = |line, cause| BookError::new(path, line, cause);
        let io = |cause: io::Error| error(None, cause.to_string());
        // Opening a pipe or a terminal could wait for ever.
        if !path.metadata().map_err(io)?.is_file() {
            return Err(error(None, "not a file".to_owned()));
        }
        let (mut file, mut bytes) = (File::open(path).map_err(io)?, Vec::new());
        (&mut file).take(LONGEST_LINE as u64).read_to_end(&mut bytes).map_err(io)?;
        // Only comments can hold anything but ASCII, so their encoding does not matter.
        if encoding_rs::UTF_8.decode(&bytes).0.contains(MAGIC) {
            file.read_to_end(&mut bytes).map_err(io)?;
        } else if let Some(foreign) = Foreign::open(path, file, &bytes).map_err(|cause| error(None, cause))? {
            return Ok(Book { roots: vec![Position::start()], foreign: Some(Arc::new(foreign)), ..Book::default() });
        }
        Book::parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|(line, cause)| error(Some(line), cause))
    }

    /// Whether it is another program's, whose positions can be found only by following its moves from the start.
    #[cfg(feature = "cli")]
    pub(crate) fn is_foreign(&self) -> bool {
        self.foreign.is_some()
    }
}
