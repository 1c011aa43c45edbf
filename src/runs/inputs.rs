//! What a command reads: files, folders, standard input, or one position on the command line.

use std::io::Cursor;
use std::iter;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::sidecar::Sidecar;
use crate::records::{Encoding, Entry, Notation, ReadError, Reader, may_hold_games};

pub(crate) type Entries = Box<dyn Iterator<Item = Result<Entry, ReadError>> + Send>;

#[derive(Clone)]
pub(crate) struct Inputs {
    pub(crate) sources: Vec<Source>,
    encoding: Option<Encoding>,
    /// Whether a file that is bad as a whole costs only itself.
    pub(crate) has_several: bool,
}

#[derive(Clone)]
pub(crate) enum Source {
    /// The second path is the file's within the folder that was named, or else its name.
    File(PathBuf, PathBuf),
    Position(String),
}

impl Inputs {
    /// A position may be one argument or, unquoted, several. A folder stands for its files, in the order of their names.
    pub(crate) fn new(words: &[PathBuf], encoding: Option<Encoding>) -> Inputs {
        let text = Vec::from_iter(words.iter().map(|word| word.to_string_lossy())).join(" ");
        if !words.iter().all(|word| word.exists()) && looks_like_position(&text) {
            return Inputs { sources: vec![Source::Position(text)], encoding, has_several: false };
        }
        let has_several = words.len() > 1 || words.iter().any(|word| word.is_dir());
        Inputs { sources: words.iter().flat_map(|word| files_of(word)).collect(), encoding, has_several }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.sources
            .iter()
            .filter_map(|source| if let Source::File(path, _) = source { Some(path.clone()) } else { None })
            .collect()
    }

    /// Whether whoever writes the input may wait for each answer, so that output must not be held back.
    pub(crate) fn is_live(&self) -> bool {
        self.files().iter().any(|path| path == Path::new("-") || !path.is_file())
    }

    pub(crate) fn is_one_position(&self) -> bool {
        matches!(self.sources[..], [Source::Position(_)])
    }

    /// What messages call the input as a whole.
    pub(crate) fn name(&self) -> String {
        match &self.sources[..] {
            [source] if !self.has_several => source.name(),
            _ => "the input".to_owned(),
        }
    }

    /// Each file is opened when its turn comes.
    pub(crate) fn entries(&self) -> Entries {
        let (encoding, has_several) = (self.encoding, self.has_several);
        let entries = self.sources.clone().into_iter().flat_map(move |source| source.entries(encoding));
        Box::new(entries.map(move |entry| if has_several { entry.map_err(ReadError::among_others) } else { entry }))
    }

    pub(crate) fn entries_of(&self, source: &Source) -> Entries {
        source.entries(self.encoding)
    }
}

impl Source {
    /// As its entries have it.
    pub(crate) fn name(&self) -> String {
        match self {
            Source::File(path, _) if path == Path::new("-") => "<stdin>".to_owned(),
            Source::File(path, _) => path.display().to_string(),
            Source::Position(_) => "<argument>".to_owned(),
        }
    }

    fn entries(&self, encoding: Option<Encoding>) -> Entries {
        let reader = match self {
            Source::File(path, _) => {
                Reader::open(path).map(|reader| encoding.into_iter().fold(reader, Reader::with_encoding))
            }
            Source::Position(text) => Ok(Reader::new(Cursor::new(format!("{text}\n"))).named(&self.name())),
        };
        reader.map_or_else(|error| Box::new(iter::once(Err(error))) as Entries, |reader| Box::new(reader))
    }
}

/// What cannot be listed is kept as a file, so that reading it names the cause.
fn files_of(word: &Path) -> Vec<Source> {
    let whole = |path: &Path| Source::File(path.to_owned(), path.file_name().unwrap_or_default().into());
    if word == Path::new("-") || !word.is_dir() {
        return vec![whole(word)];
    }
    let walk = WalkDir::new(word).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let found = walk.filter_entry(|entry| entry.depth() == 0 || may_hold_games(&entry.file_name().to_string_lossy()));
    let file = |entry: Result<walkdir::DirEntry, walkdir::Error>| match entry {
        // The rows of an analysis are no games, and a run that resumes must not meet its own.
        Ok(entry) if !entry.file_type().is_file() || Sidecar::SETTINGS.path(entry.path()).exists() => None,
        Ok(entry) => Some(Source::File(entry.path().to_owned(), entry.path().strip_prefix(word).ok()?.to_owned())),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => Some(whole(error.path().unwrap_or(word))),
    };
    found.filter_map(file).collect()
}

/// Whether text that names no file is better taken for a position, even a bad one, than for a mistyped path.
fn looks_like_position(text: &str) -> bool {
    let mut words = text.split_whitespace().filter(|word| !["position", "fen"].contains(&&*word.to_ascii_lowercase()));
    words.next().is_some_and(|word| {
        let is_board = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/') && !word.starts_with('/');
        word.eq_ignore_ascii_case("startpos")
            || word.matches('/').count() >= if is_board { 4 } else { 9 } && !word.contains('.')
            || Notation::is_move(word)
    })
}
