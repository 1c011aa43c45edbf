//! What went wrong in an input, and where.

use std::{fmt, io};

/// Why a game or a line could not be read. It is shown as `file:line: cause`.
/// [`Reader`](crate::Reader) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    input: String,
    line: usize,
    unit: Unit,
    cause: String,
    is_io: bool,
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
        ReadError { input: String::new(), line, unit: Unit::Line, cause, is_io: false }
    }

    pub(super) fn io(error: &io::Error) -> ReadError {
        ReadError { is_io: true, ..ReadError::new(0, error) }
    }

    pub(super) fn locate(&mut self, input: &str, unit: Unit) {
        input.clone_into(&mut self.input);
        self.unit = unit;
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
        let ReadError { input, line, cause, .. } = self;
        match (line, self.unit) {
            (0, _) => write!(f, "{input}: {cause}"),
            (_, Unit::Line) => write!(f, "{input}:{line}: {cause}"),
            (_, Unit::Game) => write!(f, "{input}: game {line}: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}
