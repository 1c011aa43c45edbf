//! One thing that the reader found: a game, or a line with a position.

use std::sync::Arc;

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
    pub(super) file: Option<Arc<str>>,
    pub(super) number: usize,
    pub(super) line: usize,
    pub(super) record: Record,
    /// The plies before a solution, if the main line goes on with one.
    pub(super) before_solution: Option<usize>,
    pub(super) id: Option<String>,
    pub(super) best_moves: Vec<Move>,
    /// The same, as far as they are legal before the moves.
    pub(super) best_first_moves: Vec<Move>,
    pub(super) flaws: Vec<ReadError>,
    pub(super) warnings: Vec<ReadError>,
}

impl Entry {
    pub(super) fn new(line: usize, record: Record) -> Entry {
        let (file, number, before_solution, id, best_moves, best_first_moves, flaws, warnings) = Default::default();
        Entry { file, number, line, record, before_solution, id, best_moves, best_first_moves, flaws, warnings }
    }

    /// The name of its input. In a zip archive, a slash and the name within the archive follow.
    pub fn file(&self) -> &str {
        self.file.as_deref().unwrap_or_default()
    }

    /// Its place among the games of its file, from 1. Those that could not be read count too.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The plies that lead to the position meant.
    pub(crate) fn plies_meant(&self) -> usize {
        self.before_solution.unwrap_or_else(|| self.record.moves().count())
    }

    /// The plies that lead to where a puzzle's solution starts.
    #[cfg(feature = "cli")]
    pub(crate) fn plies_before_solution(&self) -> usize {
        self.before_solution.unwrap_or(0)
    }

    /// The expected moves after this many plies.
    #[cfg(feature = "cli")]
    pub(crate) fn best_moves_at(&self, ply: usize) -> &[Move] {
        match ply {
            _ if ply == self.plies_meant() => &self.best_moves,
            0 => &self.best_first_moves,
            _ => &[],
        }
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
    ///
    /// It stops before the `solution` of a JSON object, with which the record goes on.
    pub fn game(&self) -> Game {
        self.record.game_to(self.plies_meant())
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
