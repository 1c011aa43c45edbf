//! The entries that have yet to be answered, and their answers in order.

use std::iter::Peekable;

use super::layout::{Format, Layout};
use super::row::{Field, Row, Value};
use super::settings::Question;
use super::task::{Goal, Task};
use crate::records::{Entry, ReadError};
use crate::runs::map_in_order;

pub(super) type Entries = Box<dyn Iterator<Item = Result<Entry, ReadError>> + Send>;

pub(super) struct Queue {
    pub(super) entries: Peekable<Entries>,
    pub(super) task: Task,
    pub(super) layout: Layout,
}

/// The answer to one entry.
pub(super) struct EntryRows {
    /// Its rows, with their line ends.
    pub(super) text: String,
    /// Whether the best move was an expected one, if any was expected.
    pub(super) found: Option<bool>,
    pub(super) problems: Vec<ReadError>,
    pub(super) question: Question,
}

impl Queue {
    /// Waits for the first entry, and fails if the input as a whole is bad.
    ///
    /// A table that `is_kept` in a file has every column, so that a later run can tell what its rows answer.
    pub(super) fn new(input: Entries, task: Task, format: Format, is_kept: bool) -> Result<Queue, ReadError> {
        let mut entries = input.peekable();
        let first = match entries.peek() {
            Some(Err(error)) if error.line() == 0 => return Err(error.clone()),
            first => first.and_then(|first| first.as_ref().ok()),
        };
        let mut fields = task.fields();
        if format == Format::Table {
            fields.retain(|field| match field {
                Field::MultiPv => task.goal != Goal::BestMoves(1),
                Field::Id => is_kept || first.and_then(Entry::id).is_some(),
                Field::Fen => is_kept,
                Field::Bm | Field::Found => is_kept || first.is_some_and(|entry| !entry.best_moves().is_empty()),
                Field::Mate => task.goal == Goal::Mate,
                Field::ShortestByChecks | Field::Error | Field::Tablebase => false,
                _ => true,
            });
        }
        Ok(Queue { entries, task, layout: Layout { format, fields } })
    }

    pub(super) fn header(&self) -> String {
        self.layout.header()
    }

    /// Starts the work. An error among the answers means that there will be no more.
    pub(super) fn answers(self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<EntryRows>>> {
        let Queue { entries, task, layout } = self;
        let answers = map_in_order(task.engines.start()?, entries, move |engine, entry| {
            let (rows, problems, question) = match entry {
                Ok(entry) => (task.answer(engine, &entry), entry.flaws().to_vec(), Question::of(&entry)),
                Err(error) if error.line() == 0 => return Err(error),
                Err(error) => (vec![error_row(&error)], vec![error], Question::ERROR),
            };
            let found = rows[0].get(Field::Found).map(|_| rows[0].is_set(Field::Found));
            Ok(EntryRows { text: rows.iter().map(|row| layout.line(row)).collect(), found, problems, question })
        })?;
        Ok(answers.map(|answer| Ok(answer??)))
    }
}

pub(super) fn error_row(error: &ReadError) -> Row {
    let mut row = Row::default();
    row.set(Field::Line, Value::count(error.line()));
    row.set(Field::Error, Value::Text(error.cause().to_owned()));
    row
}
