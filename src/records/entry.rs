//! One thing that the reader found: a game, or a line with a position.

use super::{ReadError, Record};
use crate::board::Move;
use crate::rules::{Game, Outcome};

/// A game or a position line, with its place in the input.
///
/// ```
/// let entry = hanxin::Reader::from_bytes(b"\nstartpos moves h2e2\n").next().expect("there is a line")?;
/// assert_eq!((entry.line(), entry.game().moves().len()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) line: usize,
    pub(super) record: Record,
    pub(super) id: Option<String>,
    pub(super) best_moves: Vec<Move>,
    pub(super) flaws: Vec<ReadError>,
    pub(super) warnings: Vec<ReadError>,
}

impl Entry {
    pub(super) fn new(line: usize, record: Record) -> Entry {
        Entry { line, record, id: None, best_moves: Vec::new(), flaws: Vec::new(), warnings: Vec::new() }
    }

    /// The line on which it starts, from 1. In a binary file it is the game's number.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The whole game tree.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The whole game tree, to keep or change.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// The main line, played out. For a position line, its `position()` is the position meant.
    pub fn game(&self) -> Game {
        self.record.game()
    }

    /// The result that the input states.
    pub fn result(&self) -> Option<Outcome> {
        self.record.result()
    }

    /// The `id` column of a table, or EPD's `id`.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The `bm` column of a table, or EPD's `bm`. These are legal in the final position.
    pub fn best_moves(&self) -> &[Move] {
        &self.best_moves
    }

    /// Damage that left the main line whole, such as an illegal move in a variation. The damaged part is left out.
    pub fn flaws(&self) -> &[ReadError] {
        &self.flaws
    }

    /// What is in doubt though nothing was left out, such as a result that the moves contradict.
    ///
    /// ```
    /// let entry = hanxin::Reader::from_bytes(b"[Result \"1-0\"]\n1. h2e2 0-1\n").next().expect("there is a game")?;
    /// assert_eq!(entry.warnings()[0].cause(), "the result is given as 1-0 and then as 0-1; 1-0 is kept");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn warnings(&self) -> &[ReadError] {
        &self.warnings
    }
}
