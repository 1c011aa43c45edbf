//! The one reader of games and positions, from a file or from a zip archive of files.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::archive::{self, Archive};
use super::error::Unit;
use super::input::Input;
use super::stream::Stream;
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
    name: Arc<str>,
    encoding: Option<Encoding>,
    /// Whether the input may be waiting for our answer before it sends more.
    is_live: bool,
    state: State<'a>,
}

enum State<'a> {
    Unread(Input<'a>),
    /// An archive's directory is at its end, so a file is kept as one that can be sought in.
    UnreadFile(File),
    Stream(Box<Stream<'a>>),
    Archive(Box<Archive>),
    Finished,
}

impl Reader<'static> {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<'static>, ReadError> {
        let path = path.as_ref();
        if path.as_os_str() == "-" {
            return Ok(Reader::new(io::stdin()).named("<stdin>"));
        }
        let name: Arc<str> = path.display().to_string().into();
        let opened = File::open(path).and_then(|file| match file.metadata()? {
            metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            metadata if metadata.is_file() => Ok(Reader { state: State::UnreadFile(file), ..Reader::from_bytes(&[]) }),
            _ => Ok(Reader::new(file)),
        });
        opened.map(|reader| reader.named(&name)).map_err(|error| {
            let mut error = ReadError::io(&error);
            error.locate(&name, 0, Unit::Line);
            error
        })
    }
}

impl<'a> Reader<'a> {
    /// Reads a stream, such as a pipe. A position line is yielded without waiting for the line after it.
    pub fn new(input: impl Read + Send + 'a) -> Reader<'a> {
        Reader { name: "<input>".into(), encoding: None, is_live: true, state: State::Unread(Box::new(input)) }
    }

    /// Reads the content of a file.
    pub fn from_bytes(bytes: &'a [u8]) -> Reader<'a> {
        Reader { is_live: false, ..Reader::new(bytes) }
    }

    /// Sets what entries and errors call the input.
    pub fn named(self, name: &str) -> Reader<'a> {
        Reader { name: name.into(), ..self }
    }

    /// Sets the encoding instead of guessing it. This has no effect once reading has begun.
    pub fn with_encoding(self, encoding: Encoding) -> Reader<'a> {
        Reader { encoding: Some(encoding), ..self }
    }

    fn begin(&mut self) -> Result<State<'a>, ReadError> {
        let io = |error| ReadError::io(&error);
        let (head, rest): (_, Input) = match std::mem::replace(&mut self.state, State::Finished) {
            State::Unread(mut input) => (Stream::read_head(&mut input).map_err(io)?, input),
            State::UnreadFile(mut file) => match Stream::read_head(&mut file).map_err(io)? {
                head if archive::starts(&head) => {
                    return Archive::open(file, &self.name, self.encoding).map(State::Archive);
                }
                head => (head, Box::new(file)),
            },
            begun => return Ok(begun),
        };
        let (is_archive, input) = (archive::starts(&head), Box::new(Cursor::new(head).chain(rest)));
        if is_archive {
            return Archive::gather(input, &self.name, self.encoding).map(State::Archive);
        }
        Ok(State::Stream(Box::new(Stream::new(input, Arc::clone(&self.name), self.encoding, self.is_live))))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match &mut self.state {
                State::Stream(stream) => return stream.next(),
                State::Archive(archive) => return archive.next(),
                State::Finished => return None,
                State::Unread(_) | State::UnreadFile(_) => match self.begin() {
                    Ok(state) => self.state = state,
                    Err(mut error) => {
                        error.locate(&self.name, 0, Unit::Line);
                        return Some(Err(error));
                    }
                },
            }
        }
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}
