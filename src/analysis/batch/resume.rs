//! Finding how far an earlier run came, by holding what it wrote against the input.
//!
//! Nothing is parsed. The input says how each row must start, and the settings what it was asked. Rows with no settings
//! are kept only if searching again gives the very same.

use std::io::{self, BufRead, Read};
use std::iter::Peekable;

use super::counts::Counts;
use super::layout::ROW_BYTES;
use super::queue::{EntryRows, Queue, error_row};
use super::row::Field;
use super::settings::Question;
use crate::analysis::cells::Value;
use crate::records::ReadError;

#[derive(Debug, thiserror::Error)]
pub(super) enum ResumeError {
    #[error("its line {0} is not what this run would write there")]
    Foreign(usize),
    #[error("its line {0} is of the same position, but with other moves before it or other expected moves")]
    OtherQuestion(usize),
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
    pub(super) questions: Vec<Question>,
}

struct Written<R> {
    input: R,
    line: Vec<u8>,
    lines: usize,
    bytes: u64,
}

impl<R: BufRead> Written<R> {
    fn new(input: R) -> Written<R> {
        Written { input, line: Vec::new(), lines: 0, bytes: 0 }
    }

    /// Notes that all so far is to be kept, and says whether there is more.
    fn keep(&mut self, kept: &mut Kept) -> io::Result<bool> {
        kept.bytes = self.bytes;
        Ok(!self.input.fill_buf()?.is_empty())
    }

    /// Reads lines that must be just these, and says whether all of them were written.
    fn expect_all(&mut self, text: &str) -> Result<bool, ResumeError> {
        text.split_inclusive('\n').try_fold(true, |is_whole, line| Ok(is_whole && self.expect(line)?))
    }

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
        mut questions: impl Iterator<Item = Question>,
        mut on_problem: impl FnMut(&ReadError),
    ) -> Result<Kept, ResumeError> {
        let (mut written, mut kept) = (Written::new(written), Kept::default());
        let has_header = written.expect_all(&self.header())?;
        while has_header && written.keep(&mut kept)? {
            let (mut found, first_line, asked) = (None, written.lines + 1, questions.next().unwrap_or_default());
            match self.queries.peek().ok_or(ResumeError::Surplus(first_line))? {
                Ok(query) => {
                    for mut row in self.task.blank_rows(query, query.game().position()) {
                        if !written.expect(&self.layout.line_start(&row, Field::Bm))? {
                            return Ok(kept);
                        }
                        if row.get(Field::Bm).is_some() {
                            row.set(Field::Found, Value::Flag(true));
                            let if_found = self.layout.line_start(&row, Field::Found);
                            found.get_or_insert(written.line.starts_with(if_found.as_bytes()));
                        }
                    }
                    if asked.0.is_some() && asked != Question::of(&self.task, query) {
                        return Err(ResumeError::OtherQuestion(first_line));
                    }
                    query.flaws().iter().for_each(&mut on_problem);
                }
                Err(error) if written.expect(&self.layout.error_start(&error_row(error, &self.layout)))? => {
                    on_problem(error)
                }
                Err(_) => return Ok(kept),
            }
            kept.counts.add(found);
            kept.questions.push(asked);
            self.queries.next();
        }
        Ok(kept)
    }
}

/// Takes the `answers` that `written` already holds, and shows each to `on_answer`. It stops short of one that failed.
pub(super) fn skip_repeated(
    written: impl BufRead,
    header: &str,
    answers: &mut Peekable<impl Iterator<Item = anyhow::Result<EntryRows>>>,
    mut on_answer: impl FnMut(&EntryRows),
) -> Result<Kept, ResumeError> {
    let (mut written, mut kept) = (Written::new(written), Kept::default());
    let has_header = written.expect_all(header)?;
    while has_header && written.keep(&mut kept)? {
        match answers.peek().ok_or(ResumeError::Surplus(written.lines + 1))? {
            Ok(answer) if written.expect_all(&answer.text)? => {
                kept.counts.add(answer.found);
                kept.questions.push(answer.question);
                on_answer(answer);
            }
            _ => break,
        }
        answers.next();
    }
    Ok(kept)
}
