//! Entry points for the targets in `fuzz/`. Each takes any bytes, and panics only on a bug.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::book::Book;
use crate::nnue::Network;
use crate::{Entry, Game, Move, Notation, Position, ReadError, Reader};

/// FENs, position lines and single moves. The first line is a position, and the others are moves in it.
pub fn position(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (line, moves) = text.split_once('\n').unwrap_or((&text, ""));
    if let Ok(position) = line.parse::<Position>() {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
    }
    let game: Game = line.parse().unwrap_or_default();
    let (position, written) = (game.position(), game.to_string());
    let entry = Reader::from_bytes(written.as_bytes()).next().expect("a line is answered");
    assert_eq!(entry.expect("a written line is read").game().to_string(), written);
    for text in moves.lines() {
        assert!(text.parse::<Move>().map_or(true, |mv| mv.to_string().parse() == Ok(mv)));
        assert!(Notation::read(position, text).map_or(true, |mv| position.is_legal(mv)));
    }
    for mv in position.legal_moves() {
        for notation in Notation::ALL {
            assert_eq!(notation.parse(position, &notation.write(position, mv)), Ok(mv), "{position}");
        }
    }
}

/// Every text format and encoding, as a file and as a stream that arrives in dribbles; and earlier reviews.
pub fn text_records(data: &[u8]) {
    Reader::from_bytes(data).for_each(check_entry);
    Reader::new(Dribble(data)).for_each(drop);
    #[cfg(feature = "cli")]
    {
        crate::analysis::review::fuzz(data);
        let _ = String::from_utf8_lossy(data).parse::<crate::analysis::convert::Dates>();
    }
}

/// Every binary format of games, and zip archives.
pub fn binary_records(data: &[u8]) {
    Reader::from_bytes(data).for_each(check_entry);
    // The fuzzer should not have to find a zlib stream's checksum.
    let mut packed = ZlibEncoder::new([&b"CCBridge\x15"[..], &[0; 11]].concat(), Compression::none());
    packed.write_all(data).expect("memory can be written");
    Reader::from_bytes(&packed.finish().expect("memory can be written")).for_each(check_entry);
    // A library's header is 65 KiB of padding, which the fuzzer should not have to find or spend mutations on.
    if let Some((&[count, flags, blocks], records)) = data.split_last_chunk().map(|(rest, last)| (last, rest)) {
        let mut library = b"CCBridgeLibrary".to_vec();
        library.resize(66_624, 0);
        library[60] = count % 4;
        for slot in 0..count % 4 {
            let mut entry = [0; 276];
            (entry[0], entry[8]) = (flags >> slot, blocks >> (2 * slot) & 3);
            library.extend(entry);
        }
        library.extend(records);
        Reader::from_bytes(&library).for_each(check_entry);
    }
}

/// A command of UCI or UCCI.
#[cfg(feature = "cli")]
pub fn protocol(data: &[u8]) {
    crate::protocol::fuzz(data);
}

/// A match's arguments, its engines' output and its saved state, and all that `hanxin merge` reads.
#[cfg(feature = "cli")]
pub fn matches(data: &[u8]) {
    crate::arena::fuzz(data);
    crate::runs::fuzz(data);
    crate::analysis::batch::fuzz(data);
}

/// Self-play data, networks, books and endgame tables.
pub fn own_formats(data: &[u8]) {
    #[cfg(feature = "cli")]
    crate::train::fuzz(data);
    let _ = Network::from_bytes(data);
    crate::tablebase::fuzz(data);
    let text = String::from_utf8_lossy(data);
    // The fuzzer should not have to find the header.
    for book in [Book::parse(&text), Book::parse(&format!("hanxin-book 1\n{text}"))].into_iter().flatten() {
        assert_eq!(Book::parse(&book.to_text("")).err(), None);
    }
}

/// Other programs' books, which are read from a file.
#[cfg(feature = "cli")]
pub fn foreign_books(data: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().expect("a file can be made");
    file.write_all(data).expect("a file can be written");
    let (book, mut position) = (Book::load(file.path()).unwrap_or_default(), Position::start());
    for _ in 0..20 {
        let Some(entry) = book.moves(&position).pop() else { return };
        position.play(entry.mv).expect("a book gives only legal moves");
    }
}

/// A stored room or the terms of a new game, and then a client's requests, one on each line.
#[cfg(feature = "cli")]
pub fn play(data: &[u8]) {
    crate::play::fuzz(data);
}

/// The positions, moves and game files of Chinese checkers. What is read must be written so that it reads back.
#[cfg(feature = "cli")]
pub fn checkers(data: &[u8]) {
    use crate::checkers::Record;
    let text = String::from_utf8_lossy(data);
    // The fuzzer should not have to find the header or a start.
    for text in [text.to_string(), format!("hanxin-checkers 1\n{text} end"), format!("startpos 6 moves {text}")] {
        let Ok(record) = text.parse::<Record>() else { continue };
        let (written, position) = (record.to_string(), record.game.position());
        assert_eq!(written.parse::<Record>().expect("a written game is read").to_string(), written);
        let again: crate::checkers::Position = position.to_string().parse().expect("a written position is read");
        assert_eq!(again.legal_moves(), position.legal_moves());
        assert!(position.legal_moves().into_iter().all(|mv| position.check(&mv.into()).is_ok()));
    }
}

/// Whatever is read must be written as PGN that reads back as the same record, and in the other formats with its moves.
fn check_entry(entry: Result<Entry, ReadError>) {
    let record = match entry {
        Ok(entry) => entry.into_record(),
        Err(error) => return assert!(!error.cause().is_empty() && !error.cause().contains(char::is_control)),
    };
    let notation = Notation::ALL[record.game().moves().len() % Notation::ALL.len()];
    let pgn = record.to_pgn(notation);
    let again: Vec<_> = Reader::from_bytes(pgn.as_bytes()).map(|entry| Ok(entry?.record().to_pgn(notation))).collect();
    assert_eq!(again, [Ok::<_, ReadError>(pgn)]);
    for bytes in [record.to_xqf(), record.to_dhtmlxq().into()] {
        let again = Reader::from_bytes(&bytes).next().expect("a game was written").expect("a written game is read");
        assert!(again.record().moves().eq(record.moves()));
    }
}

struct Dribble<'a>(&'a [u8]);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(1 + self.0.len() % 23);
        self.0.read(&mut buffer[..count])
    }
}
