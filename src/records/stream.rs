//! The games of one file, whose format is told by its content.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::binary::{self, Format, Joined, Library, OldLibrary};
use super::error::Unit;
use super::input::Input;
use super::text::{Lines, TextReader};
use super::{Encoding, Entry, ReadError};

pub(super) struct Stream<'a> {
    name: Arc<str>,
    encoding: Option<Encoding>,
    is_live: bool,
    unit: Unit,
    /// How many games and errors there have been.
    count: usize,
    state: State<'a>,
}

enum State<'a> {
    Unread(Input<'a>),
    Text(Box<TextReader<'a>>),
    Joined(Joined<'a>),
    Library(Library<'a>),
    OldLibrary(Box<OldLibrary<'a>>),
    Single(Option<Box<Entry>>),
    Finished,
}

impl<'a> Stream<'a> {
    pub(super) fn new(input: Input<'a>, name: Arc<str>, encoding: Option<Encoding>, is_live: bool) -> Stream<'a> {
        Stream { name, encoding, is_live, unit: Unit::Line, count: 0, state: State::Unread(input) }
    }

    /// Enough bytes to tell the format by, but of text no more than one line's worth is waited for.
    pub(super) fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
        const ENOUGH: usize = 32;
        let (mut head, mut length) = (vec![0; 1024], 0);
        let is_enough = |head: &[u8]| match head {
            [1..9 | 11 | 12 | 14..32, ..] => false,
            // XQF's version 10 is a line feed.
            _ => head.len() >= ENOUGH || head.iter().any(|byte| b"\r\n".contains(byte)) && head != b"XQ\n",
        };
        while length < head.len() && !is_enough(&head[..length]) {
            match input.read(&mut head[length..]) {
                Ok(0) => break,
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        head.truncate(length);
        Ok(head)
    }

    fn read(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            let item = match &mut self.state {
                State::Text(text) => return text.next(),
                State::OldLibrary(library) => return library.next(),
                State::Single(entry) => return entry.take().map(|entry| Ok(*entry)),
                State::Joined(records) => records.next(),
                State::Library(library) => library.next(),
                State::Unread(_) | State::Finished => None,
            };
            if item.is_some() {
                return item;
            }
            let begun = match std::mem::replace(&mut self.state, State::Finished) {
                State::Unread(input) => self.begin(input, None),
                State::Joined(records) => {
                    let count = records.count;
                    self.begin(records.into_rest(), Some(count))
                }
                State::Library(library) => {
                    let count = library.count;
                    library.into_rest().and_then(|rest| self.begin(rest, Some(count)))
                }
                _ => return None,
            };
            match begun {
                Ok(state) => self.state = state,
                Err(error) => return Some(Err(error)),
            }
        }
    }

    /// Finds the format, at the start or after some `earlier` games in a binary one.
    fn begin(&mut self, mut input: Input<'a>, earlier: Option<usize>) -> Result<State<'a>, ReadError> {
        let head = Stream::read_head(&mut input).map_err(|error| ReadError::io(&error))?;
        let (format, utf16) = (Format::of(&head), Encoding::sniff_utf16(&head));
        let is_text = utf16.is_some() || self.encoding.is_some_and(Encoding::is_utf16) || !binary::is_foreign(&head);
        if head.is_empty() {
            return Ok(State::Finished);
        }
        let (input, count): (Input, _) = (Box::new(Cursor::new(head).chain(input)), earlier.unwrap_or(0));
        if format.is_some() {
            self.unit = Unit::Game;
        }
        match format {
            Some(Format::Xqf | Format::Cbr) => Ok(State::Joined(Joined::new(input, self.encoding, count))),
            Some(Format::Cbl) => Library::open(input, count).map(State::Library),
            Some(Format::OldCbl) => OldLibrary::open(input, self.encoding, count).map(Box::new).map(State::OldLibrary),
            Some(Format::Online(server)) => {
                server.read(input, self.encoding, count + 1).map(|entry| State::Single(Some(Box::new(entry))))
            }
            None if earlier.is_some() => {
                Err(ReadError::new(count + 1, "another file is joined on after the library; give it by itself"))
            }
            None if is_text => {
                // `--encoding utf-16` does not say which byte comes first, and the file does.
                let encoding = utf16.filter(|_| self.encoding.is_none_or(Encoding::is_utf16)).or(self.encoding);
                Ok(State::Text(Box::new(TextReader::new(Lines::new(input, encoding, self.is_live)))))
            }
            None => Err(ReadError::new(0, "this is neither text nor a game file of a known kind")),
        }
    }
}

impl Iterator for Stream<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut item = self.read()?;
        let is_whole_file = item.as_ref().is_err_and(|error| error.line() == 0);
        self.count += usize::from(!is_whole_file);
        let locate =
            |error: &mut ReadError| error.locate(&self.name, if is_whole_file { 0 } else { self.count }, self.unit);
        match &mut item {
            Ok(entry) => {
                (entry.file, entry.number) = (Some(Arc::clone(&self.name)), self.count);
                entry.flaws.iter_mut().chain(&mut entry.warnings).for_each(locate);
            }
            Err(error) => locate(error),
        }
        Some(item)
    }
}
