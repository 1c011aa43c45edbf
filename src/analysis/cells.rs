//! Rows for programs, as JSONL or CSV. In either, a row is exactly one line.

use crate::records::{Entry, ReadError};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Null,
    Flag(bool),
    Number(i64),
    Real(f64),
    Text(String),
    Moves(Vec<String>),
}

impl Value {
    pub(crate) fn count(count: impl TryInto<i64>) -> Value {
        Value::Number(count.try_into().unwrap_or(i64::MAX))
    }

    pub(crate) fn text(text: Option<impl ToString>) -> Value {
        text.map_or(Value::Null, |text| Value::Text(text.to_string()))
    }

    /// The value as one line of text that cannot steer a terminal.
    pub(crate) fn plain(&self) -> String {
        match self {
            Value::Null => String::new(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Real(number) => number.to_string(),
            Value::Text(text) => text.replace(char::is_control, " "),
            Value::Moves(moves) => moves.join(" "),
        }
    }

    /// A spreadsheet would run text that starts like a formula, unless an apostrophe stands before it.
    pub(super) fn csv(&self) -> String {
        let text = self.plain();
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
        if is_formula { format!("'{text}") } else { text }
    }
}

/// Without its closing brace.
pub(super) fn open_json_object<'a>(cells: impl Iterator<Item = (&'a str, &'a Value)>) -> String {
    let mut text = String::with_capacity(256);
    for (name, value) in cells {
        let opener = if text.is_empty() { "{\"" } else { ",\"" };
        text.extend([opener, name, "\":", &serde_json::to_string(value).unwrap_or_default()]);
    }
    text
}

pub(super) fn csv_record(cells: impl Iterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(bytes.trim_suffix(b"\n")).into_owned()
}

pub(crate) type Cells = Vec<(&'static str, Value)>;

/// The cells that say where a row comes from.
pub(crate) fn origin(entry: Result<&Entry, &ReadError>) -> Cells {
    let (file, number, id) =
        entry.map_or_else(|it| (it.file(), it.number(), it.id()), |it| (it.file(), it.number(), it.id()));
    let game = if number == 0 { Value::Null } else { Value::count(number) };
    let mut cells = vec![("file", Value::text(Some(file))), ("game", game), ("id", Value::text(id))];
    cells.extend(entry.err().map(|error| ("error", Value::text(Some(error.cause())))));
    cells
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Jsonl,
    Csv,
}

impl RowFormat {
    /// `columns` are names with spaces between them.
    pub(crate) fn header(self, columns: &str) -> String {
        if self == RowFormat::Csv { columns.replace(' ', ",") + "\n" } else { String::new() }
    }

    /// JSONL leaves out the cells that are null.
    pub(crate) fn line(self, columns: &str, cells: &[(&str, Value)]) -> String {
        let find = |name| cells.iter().find(|(other, value)| *other == name && *value != Value::Null);
        let cells = columns.split(' ').map(find);
        match self {
            RowFormat::Jsonl => open_json_object(cells.flatten().map(|(name, value)| (*name, value))) + "}\n",
            RowFormat::Csv => {
                csv_record(cells.map(|cell| cell.map(|(_, value)| value.csv()).unwrap_or_default())) + "\n"
            }
        }
    }
}
