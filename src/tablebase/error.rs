//! Why a table cannot be used.

use std::io;
use std::path::PathBuf;

/// A table or its folder cannot be read. [`Tablebase`](super::Tablebase) has an example.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// The system refused.
    #[error("cannot read {path}: {1}", path = .0.display())]
    Io(PathBuf, io::Error),
    /// The file is cut or changed, or is no table.
    #[error("{path} is damaged: {1}; `hanxin tablebase build` makes it again", path = .0.display())]
    Damaged(PathBuf, &'static str),
    /// A later release wrote it.
    #[error("{path} is a table of version {1}, which needs a newer Hanxin", path = .0.display())]
    Version(PathBuf, u32),
}
