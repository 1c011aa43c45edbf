//! The book's text: a tree of moves, each indented below the move that it answers.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Book, BookMove, Mirrored};
use crate::board::{Move, Position, excerpt};
use crate::rules::Game;

const MAGIC: &str = "hanxin-book";
const VERSION: u32 = 1;
const DEEPEST: usize = 1000;
const LONGEST_LINE: usize = 1 << 20;

/// Why a book file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", .path.display(), .line.map_or(String::new(), |line| format!(":{line}")))]
pub(crate) struct BookError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl Book {
    pub(crate) fn load(path: &Path) -> Result<Book, BookError> {
        let error = |line, cause| BookError { path: path.to_owned(), line, cause };
        let bytes = read_if_book(path).map_err(|cause| error(None, cause.to_string()))?;
        // Only comments can hold anything but ASCII, so their encoding does not matter.
        Book::parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|(line, cause)| error(Some(line), cause))
    }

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
            None => return Err((number, format!("not a Hanxin book, which starts with '{MAGIC} {VERSION}'"))),
        }
        let mut reader = Reader { book: Book::default(), root: None, line: Vec::new() };
        for (line, number) in lines {
            reader.read(line).map_err(|cause| (number, cause))?;
        }
        Ok(reader.book)
    }

    /// The text, with each position's moves written once, under the shortest and then heaviest way to it.
    pub(crate) fn to_text(&self, comment: &str) -> String {
        let mut text = format!("{MAGIC} {VERSION}\n");
        text.extend(comment.lines().map(|line| format!("# {line}\n")));
        text += "# move, weight, and the wins, draws and losses of the side that plays it\n";
        let mut ways = self.ways();
        for root in &self.roots {
            let _ = if *root == Position::start() { writeln!(text, "startpos") } else { writeln!(text, "{root}") };
            self.write_moves(&Mirrored::new(root), None, 0, &mut ways, &mut text);
        }
        text
    }

    /// For each position, the position and move by which it is first reached. A root has none.
    fn ways(&self) -> HashMap<u64, Option<(u64, Move)>> {
        let mut queue: VecDeque<Mirrored> = self.roots.iter().map(Mirrored::new).collect();
        let mut ways: HashMap<_, _> = queue.iter().map(|root| (root.key(), None)).collect();
        let mut unplayed = VecDeque::new();
        while let Some(at) = queue.pop_front().or_else(|| unplayed.pop_front()) {
            for entry in self.moves(&at) {
                let next = at.after(entry.mv);
                if self.entries.contains_key(&next.key()) && !ways.contains_key(&next.key()) {
                    ways.insert(next.key(), Some((at.key(), at.orient(entry.mv))));
                    if entry.weight > 0 { &mut queue } else { &mut unplayed }.push_back(next);
                }
            }
        }
        ways
    }

    fn write_moves(
        &self,
        at: &Mirrored,
        way: Option<(u64, Move)>,
        ply: usize,
        ways: &mut HashMap<u64, Option<(u64, Move)>>,
        text: &mut String,
    ) {
        if ways.get(&at.key()) != Some(&way) {
            return;
        }
        ways.remove(&at.key());
        for BookMove { mv, weight, results: [wins, draws, losses] } in self.moves(at) {
            let _ = writeln!(text, "{:ply$}{mv} {weight} {wins} {draws} {losses}", "");
            self.write_moves(&at.after(mv), Some((at.key(), at.orient(mv))), ply + 1, ways, text);
        }
    }
}

/// Another engine's book may be gigabytes, so a file whose start lacks the magic is read no further.
fn read_if_book(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe or a terminal could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a file"));
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(LONGEST_LINE as u64).read_to_end(&mut bytes)?;
    if encoding_rs::UTF_8.decode(&bytes).0.contains(MAGIC) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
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
