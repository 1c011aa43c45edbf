//! The one reader of games and positions, which tells the format by the content.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::binary::{self, Joined, Library};
use super::error::Unit;
use super::input::Input;
use super::text::{Lines, TextReader};
use super::{Encoding, Entry, ReadError};

/// Reads games and position lines, in any format and encoding that `docs/formats.md` lists, one at a time.
///
/// An error costs only its own line or game: go on iterating to get the rest.
///
/// ```
/// use hanxin::Reader;
///
/// let text = "[Red \"韩信\"]\n1. 炮二平五 马8进7 1-0\n\n[Red \"项羽\"]\n1. 炮三平五 0-1\n";
/// let mut reader = Reader::from_bytes(text.as_bytes()).named("games.pgn");
///
/// let first = reader.next().unwrap()?;
/// assert_eq!(first.record().tag("Red"), Some("韩信"));
/// assert_eq!(first.record().moves().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["h2e2", "h9g7"]);
///
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "games.pgn:5: 炮三平五 is not legal here: no cannon on file 3 (red's move 1)");
/// # Ok::<(), hanxin::ReadError>(())
/// ```
pub struct Reader<'a> {
    name: String,
    encoding: Option<Encoding>,
    /// Whether the input may be waiting for our answer before it sends more.
    is_live: bool,
    unit: Unit,
    state: State<'a>,
}

enum State<'a> {
    Unread(Input<'a>),
    Text(Box<TextReader<'a>>),
    Joined(Joined<'a>),
    Library(Library<'a>),
    Finished,
}

impl Reader<'static> {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<'static>, ReadError> {
        let path = path.as_ref();
        if path.as_os_str() == "-" {
            return Ok(Reader::new(io::stdin()).named("<stdin>"));
        }
        let name = path.display().to_string();
        let opened = File::open(path).and_then(|file| match file.metadata()? {
            metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            metadata => Ok(Reader { is_live: !metadata.is_file(), ..Reader::new(file).named(&name) }),
        });
        opened.map_err(|error| {
            let mut error = ReadError::io(&error);
            error.locate(&name, Unit::Line);
            error
        })
    }
}

impl<'a> Reader<'a> {
    /// Reads a stream, such as a pipe. A position line is yielded without waiting for the line after it.
    pub fn new(input: impl Read + Send + 'a) -> Reader<'a> {
        let state = State::Unread(Box::new(input));
        Reader { name: "<input>".to_owned(), encoding: None, is_live: true, unit: Unit::Line, state }
    }

    /// Reads the content of a file.
    pub fn from_bytes(bytes: &'a [u8]) -> Reader<'a> {
        Reader { is_live: false, ..Reader::new(bytes) }
    }

    /// Sets what errors call the input.
    pub fn named(mut self, name: &str) -> Reader<'a> {
        name.clone_into(&mut self.name);
        self
    }

    /// Sets the encoding instead of guessing it. This has no effect once reading has begun.
    pub fn with_encoding(self, encoding: Encoding) -> Reader<'a> {
        Reader { encoding: Some(encoding), ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether whoever writes the input may wait for each answer, so that output must not be held back.
    #[cfg(feature = "cli")]
    pub(crate) fn is_live(&self) -> bool {
        self.is_live
    }

    fn read(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            let item = match &mut self.state {
                State::Text(text) => return text.next(),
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
                State::Text(_) | State::Finished => return None,
            };
            match begun {
                Ok(state) => self.state = state,
                Err(error) => return Some(Err(error)),
            }
        }
    }

    /// Finds the format, at the start or after some `earlier` games in a binary one.
    fn begin(&mut self, mut input: Input<'a>, earlier: Option<usize>) -> Result<State<'a>, ReadError> {
        let head = read_head(&mut input).map_err(|error| ReadError::io(&error))?;
        let (format, utf16) = (binary::Format::of(&head), Encoding::sniff_utf16(&head));
        let is_text = utf16.is_some() || self.encoding.is_some_and(Encoding::is_utf16) || !binary::is_foreign(&head);
        if head.is_empty() {
            return Ok(State::Finished);
        }
        let (input, count): (Input, _) = (Box::new(Cursor::new(head).chain(input)), earlier.unwrap_or(0));
        if format.is_some() {
            self.unit = Unit::Game;
        }
        match format {
            Some(binary::Format::Xqf | binary::Format::Cbr) => {
                Ok(State::Joined(Joined::new(input, self.encoding, count)))
            }
            Some(binary::Format::Cbl) => Library::open(input, count).map(State::Library),
            Some(binary::Format::OldCbl) => Err(ReadError::new(
                0,
                "this CBL is in an old format that is not read; save it again with a newer CCBridge",
            )),
            None if earlier.is_some() => {
                Err(ReadError::new(count + 1, "another file is joined on after the library; give it by itself"))
            }
            None if is_text => {
                // `--encoding utf-16` does not say which byte comes first, and the file does.
                let encoding = utf16.filter(|_| self.encoding.is_none_or(Encoding::is_utf16)).or(self.encoding);
                Ok(State::Text(Box::new(TextReader::new(Lines::new(input, encoding, self.is_live)))))
            }
            None => Err(ReadError::new(0, "this is neither text nor an XQF, CBR or CBL file")),
        }
    }
}

/// Enough bytes to tell the format by, but no more than one line's worth is waited for.
fn read_head(input: &mut Input) -> io::Result<Vec<u8>> {
    const ENOUGH: usize = 32;
    let (mut head, mut length) = (vec![0; 1024], 0);
    // XQF's version 10 is a line feed.
    while length < ENOUGH && !(head[..length].iter().any(|byte| b"\r\n".contains(byte)) && &head[..length] != b"XQ\n") {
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

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut item = self.read()?;
        let locate = |error: &mut ReadError| error.locate(&self.name, self.unit);
        match &mut item {
            Ok(entry) => entry.flaws.iter_mut().chain(&mut entry.warnings).for_each(locate),
            Err(error) => locate(error),
        }
        Some(item)
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}
