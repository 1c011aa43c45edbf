//! Where the positions come from: a file, standard input or the command line itself.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::queue::Entries;
use crate::records::{Encoding, ReadError, Reader};
use crate::runs::{Digest, Shard, open_input};

#[derive(Clone)]
pub(crate) enum Source {
    File(PathBuf, Option<Encoding>),
    Position(String),
}

impl Source {
    /// A position may be one argument or, unquoted, several. `None` means several that are no position.
    pub(crate) fn of(words: &[PathBuf], encoding: Option<Encoding>) -> Option<Source> {
        let text = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        match words {
            [path] if path.exists() || !looks_like_position(&text) => Some(Source::File(path.clone(), encoding)),
            _ => looks_like_position(&text).then_some(Source::Position(text)),
        }
    }

    /// The entries of one shard, or all. A shard reads the others' too, and leaves in `digest` which input it was.
    pub(super) fn entries(&self, shard: Option<Shard>, digest: Arc<Mutex<Digest>>) -> Result<Entries, ReadError> {
        let Some(shard) = shard else { return Ok(Box::new(self.open()?)) };
        Ok(Box::new(self.open()?.zip(0..).filter_map(move |(entry, index)| {
            digest.lock().unwrap_or_else(PoisonError::into_inner).add(&entry);
            let ends_the_input = entry.as_ref().is_err_and(|error| error.line() == 0);
            (ends_the_input || shard.owns(index)).then_some(entry)
        })))
    }

    pub(crate) fn open(&self) -> Result<Reader<'static>, ReadError> {
        match self {
            Source::File(path, encoding) => open_input(path, *encoding),
            Source::Position(text) => Ok(Reader::new(Cursor::new(format!("{text}\n"))).named("<argument>")),
        }
    }
}

/// Whether text that names no file is better taken for a position, even a bad one, than for a mistyped path.
fn looks_like_position(text: &str) -> bool {
    let mut words = text.split_whitespace().map(str::to_ascii_lowercase);
    words.find(|word| word != "position" && word != "fen").is_some_and(|word| {
        let is_board = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/') && !word.starts_with('/');
        word == "startpos" || word.matches('/').count() >= if is_board { 4 } else { 9 } && !word.contains('.')
    })
}
