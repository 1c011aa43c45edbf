//! Why a book was refused.

use std::path::{Path, PathBuf};

/// Why a book file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", .path.display(), .line.map_or(String::new(), |line| format!(":{line}")))]
pub struct BookError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl BookError {
    pub(super) fn new(path: &Path, line: Option<usize>, cause: String) -> BookError {
        BookError { path: path.to_owned(), line, cause }
    }
}
