//! Rows as text. In every format a row is exactly one line, which is what lets a run resume.

use super::columns;
use super::row::{Field, Row};
use crate::analysis::cells::{Value, csv_record, open_json_object};

/// Longer than any row: an id may fill an input line, and grow sixfold when it is escaped.
pub(super) const ROW_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Table,
    Jsonl,
    Csv,
}

/// A format and its columns.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) format: Format,
    pub(super) fields: Vec<Field>,
    /// Whether a table says which file a row is of.
    pub(super) names_files: bool,
    /// Release 0.1.0 had fewer fields, and a file that it began goes on without the others.
    pub(super) is_old: bool,
}

impl Layout {
    /// What stands above the rows, with its line end.
    pub(super) fn header(&self) -> String {
        match self.format {
            Format::Table => columns::header(&self.fields) + "\n",
            Format::Jsonl => String::new(),
            Format::Csv => csv_record(self.fields.iter().map(|field| field.name().to_owned())) + "\n",
        }
    }

    /// A row with its line end.
    pub(super) fn line(&self, row: &Row) -> String {
        let text = self.cells(row, &self.fields);
        match self.format {
            Format::Table => columns::finish(text, row, &self.fields, self.names_files) + "\n",
            Format::Jsonl => text + "}\n",
            Format::Csv => text + "\n",
        }
    }

    /// How a bad entry's line starts, whatever its file is called now.
    pub(super) fn error_start(&self, row: &Row) -> String {
        match self.format {
            Format::Table => columns::finish(self.cells(row, &self.fields), row, &self.fields, false),
            _ if self.is_old => self.line(row),
            _ => self.line_start(row, Field::Error),
        }
    }

    /// How the line of any row starts that agrees with `row` in the fields up to `last`.
    pub(super) fn line_start(&self, row: &Row, last: Field) -> String {
        let text = self.cells(row, &self.fields[..self.fields.partition_point(|&field| field <= last)]);
        text + if self.format == Format::Table { " " } else { "," }
    }

    fn cells(&self, row: &Row, fields: &[Field]) -> String {
        match self.format {
            Format::Table => columns::cells(row, fields),
            Format::Jsonl => open_json_object(fields.iter().filter_map(|&field| Some((field.name(), row.get(field)?)))),
            Format::Csv => csv_record(fields.iter().map(|&field| row.get(field).map(Value::csv).unwrap_or_default())),
        }
    }
}
