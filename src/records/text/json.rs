//! JSON: an object on each line, or arrays of objects or of FENs at any depth. Keys are read as a table's columns.
//!
//! Only the ends of the rows are found here, so that an array of any size is streamed and a bad row costs only itself.

use std::borrow::Cow;

use serde_json::Value;

use super::columns::Columns;
use super::fen;
use super::lines::Line;
use super::row_parts::Row;
use crate::records::limits::{self, Limit};
use crate::records::{Entry, ReadError};

const DEEPEST: usize = 64;

/// An object or an array that has been opened.
struct Open {
    /// Where an array's current element starts in the text, and on which line.
    element: Option<(usize, Option<usize>)>,
    /// Whether an array's elements are rows. Its first decides.
    has_rows: Option<bool>,
    holds_rows: bool,
}

#[derive(Default)]
pub(super) struct Splitter {
    text: String,
    first_line: usize,
    open: Vec<Open>,
    string_start: Option<usize>,
    is_escaped: bool,
    /// Where the text first has a position or moves.
    position_at: Option<usize>,
    /// Whether the last thing closed held rows, so that it need be none itself.
    was_wrapper: bool,
    /// Whether the outermost object has a key on its first line, as in JSON Lines.
    is_compact: bool,
}

impl Splitter {
    pub(super) fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }

    /// The error for whatever is still open.
    pub(super) fn abandon(&mut self) -> Option<ReadError> {
        let line = self.open.iter().rev().find_map(|open| open.element.filter(|_| open.has_rows == Some(true))?.1);
        let error = self.is_inside().then(|| ReadError::new(line.unwrap_or(self.first_line), "the JSON breaks off"));
        *self = Splitter::default();
        error
    }

    pub(super) fn feed(&mut self, line: &Line, found: &mut impl Extend<Result<Entry, ReadError>>) {
        if !line.is_glued {
            if self.is_compact && line.text.starts_with('{') {
                found.extend(self.abandon().map(Err));
            }
            // No string goes on over lines, so a lost quote spoils only its row.
            (self.string_start, self.is_escaped) = (None, false);
            self.text.extend(self.is_inside().then_some('\n'));
        }
        for (at, c) in line.text.char_indices() {
            if !self.is_inside() {
                if !matches!(c, '{' | '[') {
                    continue;
                }
                let is_compact = c == '{' && line.text[at..].contains('"');
                *self = Splitter { first_line: line.number, is_compact, ..Splitter::default() };
            }
            found.extend(self.take(c, line.number));
        }
        if line.is_too_long || self.text.len() > limits::RECORD_BYTES {
            found.extend([Err(if line.is_too_long { Limit::Line } else { Limit::Record }.exceeded(line.number))]);
            self.abandon();
        }
    }

    fn take(&mut self, c: char, line: usize) -> Option<Result<Entry, ReadError>> {
        if let Some(start) = self.string_start {
            if c == '"' && !self.is_escaped {
                let string = &self.text[start..];
                if self.position_at.is_none() && (string == "moves" || fen::find(string).is_some()) {
                    self.position_at = Some(start);
                }
                self.string_start = None;
            }
            self.is_escaped = c == '\\' && !self.is_escaped;
            self.text.push(c);
            return None;
        }
        let row = if matches!(c, ',' | ']') { self.end_element() } else { None };
        self.text.push(c);
        if let Some(Open { element: Some((start, first_line)), has_rows, .. }) = self.open.last_mut() {
            match c {
                ',' if *has_rows == Some(true) => {
                    (*start, *first_line) = (self.text.pop().map_or(0, |_| self.text.len()), None)
                }
                _ if !c.is_whitespace() => drop(first_line.get_or_insert(line)),
                _ => {}
            }
        }
        match c {
            '"' => self.string_start = Some(self.text.len()),
            '{' | '[' if self.open.len() == DEEPEST => return self.abandon().map(Err),
            '{' | '[' => {
                let has_rows = (self.open.is_empty() && c == '[').then_some(true);
                self.open.push(Open {
                    element: (c == '[').then_some((self.text.len(), None)),
                    has_rows,
                    holds_rows: false,
                });
            }
            '}' | ']' => {
                let closed = self.open.pop()?;
                self.was_wrapper = closed.holds_rows || closed.has_rows == Some(true);
                match self.open.last_mut() {
                    Some(outer) => outer.holds_rows |= self.was_wrapper,
                    None if closed.element.is_none() => return self.row(0, self.first_line),
                    None => {}
                }
            }
            _ => {}
        }
        row
    }

    fn end_element(&mut self) -> Option<Result<Entry, ReadError>> {
        let Open { element: Some((start, Some(line))), has_rows, .. } = self.open.last_mut()? else { return None };
        let (start, line) = (*start, *line);
        if !*has_rows.get_or_insert(self.position_at.is_some_and(|at| at >= start)) {
            return None;
        }
        let row = self.row(start, line);
        self.text.truncate(start);
        (self.position_at, self.was_wrapper) = (self.position_at.filter(|&at| at < start), false);
        row
    }

    fn row(&self, start: usize, line: usize) -> Option<Result<Entry, ReadError>> {
        (!self.was_wrapper || self.position_at.is_some_and(|at| at >= start)).then(|| parse(&self.text[start..], line))
    }
}

fn parse(text: &str, line: usize) -> Result<Entry, ReadError> {
    let value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        ReadError::new(line, format!("damaged JSON: {}", cause.split(" at line ").next().unwrap_or_default()))
    })?;
    let pairs = match value {
        Value::Object(pairs) => Vec::from_iter(pairs),
        other => vec![("fen".to_owned(), other)],
    };
    let cells = Vec::from_iter(pairs.iter().map(|(_, value)| Cow::from(cell(value))));
    let columns = Columns::named(pairs.iter().map(|(key, _)| key.as_str()), ',');
    let solution = pairs.iter().position(|(key, _)| key.eq_ignore_ascii_case("solution"));
    let row = Row::by_header(&cells, &columns).in_json(solution.map(|index| &*cells[index]));
    let mut entry = row.read(line)?;
    for ((key, _), value) in pairs.iter().zip(&cells).filter(|(_, value)| !value.is_empty()) {
        if let Some(tag) =
            ["Title", "Event", "Date", "Red", "Black"].into_iter().find(|tag| tag.eq_ignore_ascii_case(key))
        {
            entry.record.set_tag(tag, value);
        }
    }
    Ok(entry)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(values) => Vec::from_iter(values.iter().map(cell)).join(" "),
        Value::Object(pairs) => {
            ["iccs", "uci", "move"].iter().find_map(|&key| pairs.get(key)).map_or_else(|| value.to_string(), cell)
        }
        other => other.to_string(),
    }
}
