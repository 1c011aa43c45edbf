//! Input that arrives bit by bit, from someone who waits for each answer.

use std::io::{self, Read};

use hanxin::Reader;

use crate::{ENDING, EXPECTED, FIXTURES};

/// Gives one piece for each read, and fails where a pipe would block.
struct Pipe<'a>(std::vec::IntoIter<&'a [u8]>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.next().ok_or(io::Error::other("nothing more was sent"))?.read(buffer)
    }
}

fn pipe<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Reader<'a> {
    Reader::new(Pipe(Vec::from_iter(pieces).into_iter()))
}

#[test]
fn a_line_is_answered_before_the_next_is_read() {
    let lines =
        [ENDING, "startpos", "x", "h2e2", "1-0\th2e2", "fen 9/9", "[Red \"a\"] 1. h2e2 *", "startpos moves a0a5"];
    for (line, end) in lines.iter().flat_map(|line| ["\n", "\r\n", "\r"].map(|end| (line, end))) {
        let line = format!("{line}{end}");
        for before in [0, 1] {
            let sent = [&b"startpos\n"[..]].repeat(before).into_iter().chain([line.as_bytes()]);
            let mut reader = pipe(sent);
            let answer = reader.nth(before).unwrap();
            assert_eq!(answer.map_or_else(|error| error.line(), |entry| entry.line()), before + 1, "{line:?}");
            assert!(reader.next().unwrap().unwrap_err().is_io(), "only now is more read");
        }
    }
}

#[test]
fn a_stream_has_no_title() {
    let answers: Vec<bool> = pipe([&b"oops\nstartpos\n"[..], b""]).map(|entry| entry.is_ok()).collect();
    assert_eq!(answers, [false, true]);
}

#[test]
fn games_may_arrive_a_byte_at_a_time() {
    for (name, text) in FIXTURES {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.replace('\n', "\r\n").into_bytes(), utf16] {
            let games =
                pipe(bytes.chunks(1).chain([&[][..]])).map(|entry| entry.unwrap().record().to_pgn(Default::default()));
            assert_eq!(games.collect::<Vec<_>>(), [EXPECTED], "{name}");
        }
    }
}

#[test]
fn moves_that_arrive_after_their_fen_still_start_from_it() {
    let fen = format!("{ENDING}\n");
    let games: Vec<String> =
        pipe([fen.as_bytes(), "车五平六\n".as_bytes(), b""]).map(|entry| entry.unwrap().game().to_string()).collect();
    assert_eq!(games, [ENDING.to_owned(), format!("{ENDING} moves e1d1")]);
}
