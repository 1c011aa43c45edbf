//! Cutting a stream of bytes into decoded lines, without reading further than it must.

use std::collections::VecDeque;
use std::io::{self, Read};

use memchr::{memchr2, memchr2_iter, memrchr};

use crate::records::input::Input;
use crate::records::mojibake::is_mojibake;
use crate::records::{Encoding, limits};

const CHUNK_BYTES: usize = 1 << 16;
const BOM: &[u8] = "\u{feff}".as_bytes();
/// These start a game even in the middle of a line, as in a web page or in files joined without a line end.
const OPENERS: [&[u8]; 6] =
    [b"[Event \"", b"[Game \"", b"[DhtmlXQ]", b"[DhtmlXQHTML]", b"<ChineseChessRecord", b"<n version="];
/// How many of the `OPENERS` are PGN's. Those alone cannot stand inside a tag's value.
const PGN_OPENERS: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) number: usize,
    /// Without its line end.
    pub(super) text: String,
    /// The bytes, if their encoding was guessed. A whole game gives a better guess than one line of it.
    guessed_from: Option<Vec<u8>>,
    /// Whether this is a later piece of a line that was cut at one of the `OPENERS`.
    pub(super) is_glued: bool,
    /// If so, the text is left out.
    pub(super) is_too_long: bool,
}

impl Line {
    /// Whether it is part of an XQF or CBR file, or of UTF-16. Zeros that only pad the text are not.
    pub(super) fn is_binary(&self) -> bool {
        const MOST_ZEROS: usize = 8;
        let inner = self.text.trim_matches(['\0', '\x1a']);
        memchr::memchr_iter(0, inner.as_bytes()).nth(MOST_ZEROS).is_some()
    }
}

/// The lines of one game.
#[derive(Default)]
pub(super) struct Passage {
    bytes: Vec<u8>,
    is_started: bool,
    is_guessed: bool,
}

impl Passage {
    pub(super) fn push(&mut self, line: &Line) {
        if std::mem::replace(&mut self.is_started, true) && !line.is_glued {
            self.bytes.push(b'\n');
        }
        self.bytes.extend(line.guessed_from.as_deref().unwrap_or(line.text.as_bytes()));
        self.is_guessed |= line.guessed_from.is_some();
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }
}

pub(in crate::records) struct Lines<'a> {
    input: Input<'a>,
    is_live: bool,
    is_at_end: bool,
    failure: Option<io::Error>,
    /// Turns UTF-16 into UTF-8 before lines are sought.
    transcoder: Option<encoding_rs::Decoder>,
    known: Option<Encoding>,
    last_guess: Encoding,
    chunk: Box<[u8]>,
    buffer: Vec<u8>,
    /// The bytes of `buffer` before this have been cut into lines.
    start: usize,
    /// This many bytes from `start` are known to hold no line end.
    searched: usize,
    /// The last line ended in a carriage return, so a line feed after it ends no line.
    follows_return: bool,
    is_skipping_long_line: bool,
    /// Whether the last line has been given only in part.
    is_in_long_json: bool,
    count: usize,
    ahead: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub(in crate::records) fn new(input: Input<'a>, encoding: Option<Encoding>, is_live: bool) -> Lines<'a> {
        let transcoder = encoding.filter(|encoding| encoding.is_utf16()).map(|utf16| utf16.codec().new_decoder());
        Lines {
            input,
            is_live,
            is_at_end: false,
            failure: None,
            known: if transcoder.is_some() { Some(Encoding::Utf8) } else { encoding },
            transcoder,
            last_guess: Encoding::Gbk,
            chunk: vec![0; CHUNK_BYTES].into(),
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            follows_return: false,
            is_skipping_long_line: false,
            is_in_long_json: false,
            count: 0,
            ahead: VecDeque::new(),
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.is_live
    }

    /// The next line, waiting for it if need be.
    pub(super) fn next(&mut self) -> Option<Line> {
        if self.ahead.is_empty() {
            self.cut_line(true);
        }
        self.ahead.pop_front()
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// The line `skip` lines after the next, unless a live stream has yet to send it.
    pub(super) fn peek(&mut self, skip: usize) -> Option<&Line> {
        while self.ahead.len() <= skip && self.cut_line(!self.is_live) {}
        self.ahead.get(skip)
    }

    /// The same, waiting for it if need be.
    pub(super) fn await_line(&mut self, skip: usize) -> Option<&Line> {
        while self.ahead.len() <= skip && self.cut_line(true) {}
        self.ahead.get(skip)
    }

    /// Why the input ended early, if it did.
    pub(super) fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    pub(super) fn decode(&mut self, passage: Passage) -> String {
        if passage.is_guessed {
            self.last_guess = Encoding::guess(&passage.bytes, self.last_guess);
            return self.last_guess.decode(&passage.bytes).into_owned();
        }
        String::from_utf8(passage.bytes).unwrap_or_default()
    }

    /// Adds a line to `ahead`, and says whether there was one.
    fn cut_line(&mut self, may_wait: bool) -> bool {
        loop {
            if self.start < self.buffer.len() && std::mem::take(&mut self.follows_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let rest = &self.buffer[self.start..];
            let end = memchr2(b'\n', b'\r', &rest[self.searched..]).map(|offset| self.searched + offset);
            let length = end.unwrap_or(rest.len());
            let is_too_long = length > limits::LINE_BYTES;
            // An array of any size may be written on one line. No encoding has a comma's byte inside a character.
            if is_too_long
                && (self.is_in_long_json || !self.is_skipping_long_line && starts_long_json(rest))
                && let Some(comma) = memrchr(b',', &rest[..limits::LINE_BYTES])
            {
                let piece = self.start..self.start + comma + 1;
                (self.start, self.searched) = (piece.end, 0);
                self.count += usize::from(!self.is_in_long_json);
                self.add_pieces(piece);
                self.is_in_long_json = true;
                return true;
            }
            if end.is_some() || is_too_long || (length > 0 && (self.is_at_end || self.is_skipping_long_line)) {
                self.follows_return = end.is_some_and(|end| rest[end] == b'\r');
                let line = self.start..self.start + length;
                (self.start, self.searched) = (line.end + usize::from(end.is_some()), 0);
                if std::mem::replace(&mut self.is_skipping_long_line, end.is_none()) {
                    continue;
                }
                self.count += usize::from(!self.is_in_long_json);
                if is_too_long {
                    self.ahead.push_back(Line { number: self.count, is_too_long, ..Line::default() });
                } else {
                    self.add_pieces(line);
                }
                self.is_in_long_json = false;
                return true;
            }
            self.searched = length;
            if self.is_at_end || !may_wait {
                return false;
            }
            self.fill();
        }
    }

    fn add_pieces(&mut self, line: std::ops::Range<usize>) {
        let bytes = &self.buffer[line];
        let openers = if bytes.ends_with(b"\"]") { &OPENERS[..PGN_OPENERS] } else { &OPENERS };
        let opens = |&at: &usize| at > 0 && openers.iter().any(|opener| bytes[at..].starts_with(opener));
        let mut from = 0;
        for to in memchr2_iter(b'[', b'<', bytes).filter(opens).chain([bytes.len()]) {
            let piece = &bytes[from..to];
            let piece = piece.strip_prefix(BOM).or(piece.strip_suffix(BOM)).unwrap_or(piece);
            let (text, guessed_from) = match (self.known, str::from_utf8(piece)) {
                (Some(encoding), _) => (encoding.decode(piece).into_owned(), None),
                (None, Ok(text)) if !is_mojibake(text) => (text.to_owned(), None),
                (None, _) => (Encoding::guess(piece, self.last_guess).decode(piece).into_owned(), Some(piece.to_vec())),
            };
            self.ahead.push_back(Line {
                number: self.count,
                text,
                guessed_from,
                is_glued: from > 0 || self.is_in_long_json,
                is_too_long: false,
            });
            from = to;
        }
    }

    fn fill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let count = match self.input.read(&mut self.chunk) {
            Ok(count) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            Err(error) => {
                // Half a line could pass for a whole one.
                self.buffer.clear();
                (self.searched, self.failure) = (0, Some(error));
                0
            }
        };
        self.is_at_end = count == 0;
        match &mut self.transcoder {
            Some(transcoder) => {
                let mut text = String::with_capacity(transcoder.max_utf8_buffer_length(count).unwrap_or_default());
                let _ = transcoder.decode_to_string(&self.chunk[..count], &mut text, self.is_at_end);
                self.buffer.extend(text.as_bytes());
            }
            None => self.buffer.extend(&self.chunk[..count]),
        }
    }
}

fn starts_long_json(line: &[u8]) -> bool {
    super::json_start::starts(&String::from_utf8_lossy(&line[..256]))
}
