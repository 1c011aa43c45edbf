//! The book's text: a tree of moves, each indented below the move that it answers.

use std::path::Path;
use std::str::FromStr;

use super::{Book, BookError, BookMove, Mirrored};
use crate::board::{Move, Position, excerpt};
use crate::rules::Game;

pub(super) const MAGIC: &str = "hanxin-book";
pub(super) const VERSION: u32 = 1;
const DEEPEST: usize = 1000;
pub(super) const LONGEST_LINE: usize = 1 << 20;

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book, BookError> {
        Book::parse(text).map_err(|(line, cause)| BookError::new(Path::new("<text>"), Some(line), cause))
    }
}

impl Book {
    /// An error has the number of its line.
    pub(crate) fn parse(text: &str) -> Result<Book, (usize, String)> {
        let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim_end());
        let mut lines = uncommented.zip(1..).filter(|(line, _)| !line.is_empty());
        let (header, number) = lines.next().unwrap_or(("", 1));
        match header.trim().strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
            Some(VERSION) => {}
            Some(version) => {
                return Err((number, format!("a book of format version {version}, which needs a later Hanxin")));
            }
            None => {
                return Err((
                    number,
                    format!(
                        "not a Hanxin book, which starts with '{MAGIC} {VERSION}', nor an .obk, an .xqb or a BOOK.DAT"
                    ),
                ));
            }
        }
        let mut reader = Reader { book: Book::default(), root: None, line: Vec::new() };
        for (line, number) in lines {
            reader.read(line).map_err(|cause| (number, cause))?;
        }
        Ok(reader.book)
    }
}

struct Reader {
    book: Book,
    root: Option<Mirrored>,
    /// The moves above this line that it may answer: the indent of each, and the position after it.
    line: Vec<(usize, Mirrored)>,
}

impl Reader {
    fn read(&mut self, text: &str) -> Result<(), String> {
        if text.len() > LONGEST_LINE {
            return Err("the line is longer than the limit of 1 MiB".into());
        }
        let mut words = text.split_whitespace();
        let first = words.next().unwrap_or_default();
        if first.contains('/') || ["startpos", "position", "fen"].contains(&first) {
            let game = text.parse::<Game>().map_err(|error| error.to_string())?;
            self.start_at(game.position());
            return Ok(());
        }
        let mv = first.parse::<Move>().map_err(|error| error.to_string())?;
        let mut numbers = [1, 0, 0, 0];
        for (number, word) in numbers.iter_mut().zip(&mut words) {
            *number = word.parse().map_err(|_| format!("'{}' is not a weight or a count", excerpt(word)))?;
        }
        if let Some(word) = words.next() {
            return Err(format!("'{}' follows the weight and the three counts", excerpt(word)));
        }

        let indent = text.len() - text.trim_start().len();
        self.line.truncate(self.line.partition_point(|&(above, _)| above < indent));
        if self.line.len() >= DEEPEST {
            return Err(format!("the line is longer than the limit of {DEEPEST} plies"));
        }
        if self.root.is_none() {
            self.start_at(&Position::start());
        }
        let Some(at) = self.line.last().map(|(_, at)| at).or(self.root.as_ref()) else { return Ok(()) };
        at.position.check_move(mv).map_err(|cause| format!("{mv} is not legal here: {cause}"))?;
        let ([weight, results @ ..], moves) = (numbers, self.book.entries.entry(at.key()).or_default());
        moves.retain(|entry| !at.is_same_move(entry.mv, at.orient(mv)));
        moves.push(BookMove { mv: at.orient(mv), weight, results });
        self.line.push((indent, at.after(mv)));
        Ok(())
    }

    fn start_at(&mut self, position: &Position) {
        self.book.roots.push(position.clone());
        self.root = Some(Mirrored::new(position));
        self.line.clear();
    }
}
