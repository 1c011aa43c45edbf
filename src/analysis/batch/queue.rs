//! The positions that have yet to be answered, and their answers in order.

use std::iter::Peekable;

use super::layout::{Format, Layout};
use super::query::{Queries, Query};
use super::row::{Field, Row};
use super::settings::Question;
use super::task::{Goal, Task};
use crate::analysis::At;
use crate::analysis::cells::Value;
use crate::records::ReadError;
use crate::runs::map_in_order;

pub(super) struct Queue {
    pub(super) queries: Peekable<Queries>,
    pub(super) task: Task,
    pub(super) layout: Layout,
}

/// The answer to one position.
pub(super) struct EntryRows {
    /// Its rows, with their line ends.
    pub(super) text: String,
    /// Whether the best move was an expected one, if any was expected.
    pub(super) found: Option<bool>,
    pub(super) problems: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) question: Question,
}

impl Queue {
    /// Waits for the first position, and fails if the input as a whole is bad.
    ///
    /// A table that `is_kept` in a file has every column, so that a later run can tell what its rows answer.
    pub(super) fn new(input: Queries, task: Task, format: Format, is_kept: bool) -> Result<Queue, ReadError> {
        let mut queries = input.peekable();
        let first = match queries.peek() {
            Some(Err(error)) if error.is_fatal() => return Err(error.clone()),
            first => first.and_then(|first| first.as_ref().ok()),
        };
        let mut fields = task.fields();
        if format == Format::Table {
            fields.retain(|&field| match field {
                Field::MultiPv => task.goal != Goal::BestMoves(1),
                Field::Id => is_kept || first.and_then(|first| first.entry.id()).is_some(),
                Field::Fen => is_kept,
                Field::Bm | Field::Found => is_kept || first.is_some_and(|first| !task.expected(first).is_empty()),
                Field::Mate => !matches!(task.goal, Goal::BestMoves(_)),
                _ => field != Field::ShortestByChecks && field < Field::Error,
            });
        }
        Ok(Queue { queries, task, layout: Layout { format, fields, names_files: false, is_old: false } })
    }

    /// Keeps to the fields of a file that starts with this line.
    pub(super) fn follow(&mut self, first_line: &[u8]) {
        let sign: &[u8] = if self.layout.format == Format::Csv { b",file,game" } else { b",\"file\":" };
        let is_released_task = self.task.at == At::End && self.task.goal != Goal::Verdict;
        if self.layout.format != Format::Table && is_released_task && first_line.ends_with(b"\n") {
            self.layout.is_old = memchr::memmem::find(first_line, sign).is_none();
            self.layout.fields.retain(|&field| !self.layout.is_old || field < Field::File);
        }
    }

    pub(super) fn header(&self) -> String {
        self.layout.header()
    }

    /// Starts the work. An error among the answers means that there will be no more.
    pub(super) fn answers(self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<EntryRows>>> {
        let Queue { queries, task, layout } = self;
        let texts = |errors: &[ReadError]| Vec::from_iter(errors.iter().map(ReadError::to_string));
        let answers = map_in_order(task.engines.thinkers()?, queries, move |thinker, query| {
            let (rows, mut problems, warnings, question) = match &query {
                Ok(query) => {
                    let warnings = [texts(query.warnings()), Vec::from_iter(task.warning(query))].concat();
                    (task.answer(thinker, query), texts(query.flaws()), warnings, Question::of(&task, query))
                }
                Err(error) if error.is_fatal() => return Err(error.clone()),
                Err(error) => (vec![error_row(error, &layout)], vec![error.to_string()], Vec::new(), Question::ERROR),
            };
            if let (Ok(Query { entry, .. }), Some(failure)) =
                (&query, rows.iter().find_map(|row| row.get(Field::Error)))
            {
                problems.push(format!("{}:{}: {}", entry.file(), entry.line(), failure.plain()));
            }
            let found = rows[0].get(Field::Bm).map(|_| rows[0].is_set(Field::Found));
            Ok(EntryRows {
                text: rows.iter().map(|row| layout.line(row)).collect(),
                found,
                problems,
                warnings,
                question,
            })
        })?;
        Ok(answers.map(|answer| Ok(answer??)))
    }
}

pub(super) fn error_row(error: &ReadError, layout: &Layout) -> Row {
    let mut row = Row::at(error.file(), error.number(), error.line());
    if let Some(id) = error.id().filter(|_| !layout.is_old && layout.format != Format::Table) {
        row.set(Field::Id, Value::Text(id.to_owned()));
    }
    row.set(Field::Error, Value::Text(error.cause().to_owned()));
    row
}
