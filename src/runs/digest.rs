//! Telling one input from another by what it says, whatever its file is called.

use std::fmt;

use crate::records::{Entry, ReadError};

#[derive(Clone, Default)]
pub(crate) struct Digest {
    entries: u64,
    hasher: crc32fast::Hasher,
}

impl Digest {
    pub(crate) fn add(&mut self, entry: &Result<Entry, ReadError>) {
        self.entries += 1;
        let text = match entry {
            Ok(entry) => {
                let moves = entry.record().moves().chain(entry.best_moves().iter().copied());
                moves.for_each(|mv| self.hasher.update(&mv.bits().to_le_bytes()));
                format!("{} {} {}\n", entry.line(), entry.record().start(), entry.id().unwrap_or_default())
            }
            Err(error) => format!("{} {}\n", error.line(), error.cause()),
        };
        self.hasher.update(text.as_bytes());
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} entries with checksum {:08x}", self.entries, self.hasher.clone().finalize())
    }
}
