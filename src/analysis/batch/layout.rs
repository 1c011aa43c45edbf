//! Rows as text. In every format a row is exactly one line, which is what lets a run resume.

use super::columns;
use super::row::{Field, Row, Value};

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
            Format::Table => columns::finish(text, row, &self.fields) + "\n",
            Format::Jsonl => text + "}\n",
            Format::Csv => text + "\n",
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
            Format::Jsonl => open_json_object(row, fields),
            Format::Csv => csv_record(fields.iter().map(|&field| row.get(field).map(csv_cell).unwrap_or_default())),
        }
    }
}

fn open_json_object(row: &Row, fields: &[Field]) -> String {
    let mut text = String::with_capacity(256);
    for (field, value) in fields.iter().filter_map(|&field| Some((field, row.get(field)?))) {
        let opener = if text.is_empty() { "{\"" } else { ",\"" };
        text.extend([opener, field.name(), "\":", &serde_json::to_string(value).unwrap_or_default()]);
    }
    text
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe stands before it.
fn csv_cell(value: &Value) -> String {
    let text = value.plain();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

fn csv_record(cells: impl Iterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned()
}
