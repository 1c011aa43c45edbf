//! What went wrong in an input, and where.

use std::sync::Arc;
use std::{fmt, io};

/// Why a game or a line could not be read. It is shown as `file:line: cause`.
/// [`Reader`](crate::Reader) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    input: Option<Arc<str>>,
    line: usize,
    number: usize,
    pub(super) id: Option<String>,
    unit: Unit,
    cause: String,
    is_io: bool,
    /// Whether other files are read after this one.
    has_others: bool,
    pub(super) is_over_limit: bool,
}

/// What the number that places a game in its input counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Line,
    /// Binary formats have no lines.
    Game,
}

impl ReadError {
    pub(super) fn new(line: usize, cause: impl fmt::Display) -> ReadError {
        // The cause quotes the input, which must not break a line of output or steer a terminal.
        let cause = cause.to_string().replace(char::is_control, " ");
        let (input, number, id, is_io, has_others, is_over_limit) = Default::default();
        ReadError { input, line, number, id, unit: Unit::Line, cause, is_io, has_others, is_over_limit }
    }

    pub(super) fn io(error: &io::Error) -> ReadError {
        ReadError { is_io: true, ..ReadError::new(0, error) }
    }

    pub(super) fn locate(&mut self, input: &Arc<str>, number: usize, unit: Unit) {
        (self.input, self.number, self.unit) = (Some(Arc::clone(input)), number, unit);
    }

    pub(crate) fn among_others(self) -> ReadError {
        ReadError { has_others: true, ..self }
    }

    /// Whether it is the whole of the only file that is at fault.
    #[cfg(feature = "cli")]
    pub(crate) fn is_fatal(&self) -> bool {
        self.line == 0 && !self.has_others
    }

    /// The name of the input, as for [`Entry::file`](crate::Entry::file).
    pub fn file(&self) -> &str {
        self.input.as_deref().unwrap_or_default()
    }

    /// The game's place in its file, from 1, or 0 if the whole file is at fault.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The id of the row at fault, if it has one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The line at fault, from 1. In a binary file it is the game's number, and it is 0 if the whole input is at fault.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, on one line and without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the input could not be opened or read at all, as opposed to holding something bad.
    pub fn is_io(&self) -> bool {
        self.is_io
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (input, ReadError { line, cause, .. }) = (self.file(), self);
        match (line, self.unit) {
            (0, _) => write!(f, "{input}: {cause}"),
            (_, Unit::Line) => write!(f, "{input}:{line}: {cause}"),
            (_, Unit::Game) => write!(f, "{input}: game {line}: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}
