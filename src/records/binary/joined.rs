//! Files of one game each, which may have been joined end to end.

use std::io::Read;

use super::{cbl, cbr, xqf};
use crate::records::input::Input;
use crate::records::limits::{self, Limit};
use crate::records::{Encoding, Entry, ReadError};

const CHUNK_BYTES: u64 = 1 << 16;

/// The records are cut apart where the next one's header starts, since neither format gives its length.
pub(in crate::records) struct Joined<'a> {
    input: Input<'a>,
    encoding: Option<Encoding>,
    /// It starts with the next record.
    buffer: Vec<u8>,
    is_at_end: bool,
    pub(in crate::records) count: usize,
}

impl<'a> Joined<'a> {
    /// `count` games came before these.
    pub(in crate::records) fn new(input: Input<'a>, encoding: Option<Encoding>, count: usize) -> Joined<'a> {
        Joined { input, encoding, buffer: Vec::new(), is_at_end: false, count }
    }

    /// What is left once there are no more records.
    pub(in crate::records) fn into_rest(self) -> Input<'a> {
        Box::new(std::io::Cursor::new(self.buffer).chain(self.input))
    }

    fn read_chunk(&mut self) -> Result<(), ReadError> {
        let read = self.input.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.buffer);
        self.is_at_end = !matches!(read, Ok(1..));
        read.map(drop).map_err(|error| ReadError::io(&error))
    }

    fn next_record(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut searched = 1;
        loop {
            // A header cannot be told until all of it is here.
            let end = self.buffer.len().saturating_sub(if self.is_at_end { 0 } else { xqf::HEADER_BYTES });
            let next = (searched..end).find(|&at| starts_file(&self.buffer[at..]));
            let length = next.or(self.is_at_end.then_some(end));
            if length.unwrap_or(end) > limits::RECORD_BYTES {
                return Err(Limit::Record.exceeded(self.count));
            }
            if let Some(length) = length {
                return Ok(self.buffer.drain(..length).collect());
            }
            searched = searched.max(end);
            self.read_chunk()?;
        }
    }
}

fn starts_file(bytes: &[u8]) -> bool {
    xqf::is_header(bytes) || bytes.starts_with(cbr::MAGIC) || bytes.starts_with(cbl::MAGIC)
}

impl Iterator for Joined<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.buffer.is_empty() && self.is_at_end || self.buffer.starts_with(cbl::MAGIC) {
            return None;
        }
        self.count += 1;
        let record = self.next_record().inspect_err(|_| {
            *self = Joined { is_at_end: true, ..Joined::new(Box::new(std::io::empty()), None, self.count) };
        });
        Some(record.and_then(|bytes| {
            let draft = if bytes.starts_with(cbr::MAGIC) {
                cbr::parse(&bytes, self.count)
            } else {
                xqf::parse(&bytes, self.encoding, self.count)
            };
            draft?.resolve()
        }))
    }
}
