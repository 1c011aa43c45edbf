//! Where the positions come from: a file, standard input or the command line itself.

use std::io::{self, Cursor, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use indicatif::ProgressBar;

use crate::analysis::batch::Entries;
use crate::cli::progress;
use crate::cli::record_options::InputOptions;
use crate::records::{ReadError, Reader};
use crate::runs::{Digest, Shard};

pub(super) enum Source {
    File(PathBuf, InputOptions),
    Position(String),
}

impl Source {
    /// A position may be one argument or, unquoted, several. `None` means several that are no position.
    pub(super) fn of(words: &[PathBuf], options: InputOptions) -> Option<Source> {
        let text = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        match words {
            [path] if path.exists() || !looks_like_position(&text) => Some(Source::File(path.clone(), options)),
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

    fn open(&self) -> Result<Reader<'static>, ReadError> {
        match self {
            Source::File(path, options) => options.open(path),
            Source::Position(text) => Ok(Reader::new(Cursor::new(format!("{text}\n"))).named("<argument>")),
        }
    }

    /// A bar for the run. A file's entries are counted meanwhile, so that a large one does not hold up the start.
    pub(super) fn bar(&self, shard: Shard) -> ProgressBar {
        match self {
            Source::File(path, _) if path != Path::new("-") && path.is_file() && io::stderr().is_terminal() => {
                let (bar, entries) = (progress::bar(Some(0), "positions"), self.open());
                let counted = bar.clone();
                let count = move || counted.set_length(shard.share(entries.map_or(0, Iterator::count) as u64));
                thread::Builder::new().spawn(count).map_or_else(|_| progress::bar(None, "positions"), |_| bar)
            }
            Source::File(..) if !io::stdin().is_terminal() => progress::bar(None, "positions"),
            // A bar would garble what is being typed.
            Source::File(..) | Source::Position(_) => ProgressBar::hidden(),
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
