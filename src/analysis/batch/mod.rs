//! One question put to every position of an input, with the answers streamed in order. `docs/analysis.md` has the fields.

mod layout;
mod merge;
mod question;
mod resume;
mod row;
mod table;

use std::iter::Peekable;

pub(crate) use layout::Format;
use layout::Layout;
#[cfg(fuzzing)]
pub(crate) use merge::fuzz;
pub(crate) use merge::interleave;
pub(crate) use question::{Goal, Question};
pub(crate) use resume::{Kept, ResumeError};
use row::{Field, Row, Value};

use crate::records::{Entry, ReadError};
use crate::runs::map_in_order;

pub(crate) type Entries = Box<dyn Iterator<Item = Result<Entry, ReadError>> + Send>;

/// The entries that have yet to be answered.
pub(crate) struct Batch {
    entries: Peekable<Entries>,
    question: Question,
    layout: Layout,
}

/// The answer to one entry.
pub(crate) struct Answer {
    /// Its rows, with their line ends.
    pub(crate) text: String,
    /// Whether the best move was an expected one, if any was expected.
    pub(crate) found: Option<bool>,
    pub(crate) problems: Vec<ReadError>,
}

/// It is part of the format of a shard's note.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub(crate) entries: u64,
    /// The entries with expected moves, and those of them in which one was found.
    pub(crate) expected: u64,
    pub(crate) found: u64,
}

impl Tally {
    pub(crate) fn add(&mut self, found: Option<bool>) {
        self.entries += 1;
        self.expected += u64::from(found.is_some());
        self.found += u64::from(found == Some(true));
    }

    pub(crate) fn plus(self, other: Tally) -> Tally {
        Tally {
            entries: self.entries.saturating_add(other.entries),
            expected: self.expected.saturating_add(other.expected),
            found: self.found.saturating_add(other.found),
        }
    }
}

impl Batch {
    /// Waits for the first entry, and fails if the input as a whole is bad.
    ///
    /// A table that `is_kept` in a file has every column, so that a later run can tell what its rows answer.
    pub(crate) fn new(input: Entries, question: Question, format: Format, is_kept: bool) -> Result<Batch, ReadError> {
        let mut entries = input.peekable();
        let first = match entries.peek() {
            Some(Err(error)) if error.line() == 0 => return Err(error.clone()),
            first => first.and_then(|first| first.as_ref().ok()),
        };
        let mut fields = question.fields();
        if format == Format::Table {
            fields.retain(|field| match field {
                Field::MultiPv => question.goal != Goal::BestMoves(1),
                Field::Id => is_kept || first.and_then(Entry::id).is_some(),
                Field::Fen => is_kept,
                Field::Bm | Field::Found => is_kept || first.is_some_and(|entry| !entry.best_moves().is_empty()),
                Field::Mate => question.goal == Goal::Mate,
                Field::ShortestByChecks | Field::Error => false,
                _ => true,
            });
        }
        Ok(Batch { entries, question, layout: Layout { format, fields } })
    }

    pub(crate) fn header(&self) -> String {
        self.layout.header()
    }

    /// Starts the work. An error among the answers means that there will be no more.
    pub(crate) fn answers(self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Answer>>> {
        let Batch { entries, question, layout } = self;
        let answers = map_in_order(question.crew.engines()?, entries, move |engine, entry| {
            let (rows, problems) = match entry {
                Ok(entry) => (question.answer(engine, &entry), entry.flaws().to_vec()),
                Err(error) if error.line() == 0 => return Err(error),
                Err(error) => (vec![error_row(&error)], vec![error]),
            };
            let found = rows[0].get(Field::Found).map(|_| rows[0].is_set(Field::Found));
            Ok(Answer { text: rows.iter().map(|row| layout.line(row)).collect(), found, problems })
        })?;
        Ok(answers.map(|answer| Ok(answer??)))
    }
}

fn error_row(error: &ReadError) -> Row {
    let mut row = Row::default();
    row.set(Field::Line, Value::count(error.line()));
    row.set(Field::Error, Value::Text(error.cause().to_owned()));
    row
}
