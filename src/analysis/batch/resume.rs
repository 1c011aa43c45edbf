//! Finding how far an earlier run came, by holding what it wrote against the input.
//!
//! Nothing is parsed. The input says how each row must start, so rows that answer anything else are noticed.

use std::io::{self, BufRead, Read};

use super::counts::Counts;
use super::layout::ROW_BYTES;
use super::queue::{Queue, error_row};
use super::row::{Field, Value};
use crate::records::ReadError;

#[derive(Debug, thiserror::Error)]
pub(super) enum ResumeError {
    #[error("its line {0} is not what this run would write there")]
    Foreign(usize),
    #[error("from its line {0} on it has rows that the input has no positions for")]
    Surplus(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What is worth keeping of an earlier run.
#[derive(Default)]
pub(super) struct Kept {
    /// The length of the header and the whole answers. What follows them was cut short.
    pub(super) bytes: u64,
    pub(super) counts: Counts,
}

struct Written<R> {
    input: R,
    line: Vec<u8>,
    lines: usize,
    bytes: u64,
}

impl<R: BufRead> Written<R> {
    /// Reads a line that must start so, and says whether all of it was written.
    fn expect(&mut self, start: &str) -> Result<bool, ResumeError> {
        self.line.clear();
        self.lines += 1;
        let length = self.input.by_ref().take(ROW_BYTES).read_until(b'\n', &mut self.line)? as u64;
        self.bytes += length;
        let agrees = self.line.iter().zip(start.bytes()).all(|(&found, wanted)| found == wanted);
        if agrees && length < ROW_BYTES {
            Ok(self.line.ends_with(b"\n"))
        } else {
            Err(ResumeError::Foreign(self.lines))
        }
    }
}

impl Queue {
    /// Passes over the entries that `written` answers, and tells `on_problem` of the bad ones among them.
    pub(super) fn skip_answered(
        &mut self,
        written: impl BufRead,
        mut on_problem: impl FnMut(&ReadError),
    ) -> Result<Kept, ResumeError> {
        let mut written = Written { input: written, line: Vec::new(), lines: 0, bytes: 0 };
        let (mut kept, header) = (Kept::default(), self.header());
        if !header.is_empty() && !written.expect(&header)? {
            return Ok(kept);
        }
        loop {
            kept.bytes = written.bytes;
            if written.input.fill_buf()?.is_empty() {
                return Ok(kept);
            }
            let mut found = None;
            match self.entries.peek().ok_or(ResumeError::Surplus(written.lines + 1))? {
                Ok(entry) => {
                    for mut row in self.task.blank_rows(entry, entry.game().position()) {
                        if !written.expect(&self.layout.line_start(&row, Field::Bm))? {
                            return Ok(kept);
                        }
                        if row.get(Field::Bm).is_some() {
                            row.set(Field::Found, Value::Flag(true));
                            let if_found = self.layout.line_start(&row, Field::Found);
                            found.get_or_insert(written.line.starts_with(if_found.as_bytes()));
                        }
                    }
                    entry.flaws().iter().for_each(&mut on_problem);
                }
                Err(error) if written.expect(&self.layout.line(&error_row(error)))? => on_problem(error),
                Err(_) => return Ok(kept),
            }
            kept.counts.add(found);
            self.entries.next();
        }
    }
}
