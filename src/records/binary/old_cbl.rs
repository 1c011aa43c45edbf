//! The libraries of CCBridge's early versions: one zlib stream of records.

use std::io::{self, BufReader, Read};

use flate2::read::ZlibDecoder;

use super::nodes::{Bytes, encoding_of, nibbles};
use crate::board::Color;
use crate::records::draft::{Draft, Written};
use crate::records::input::Input;
use crate::records::limits::{self, Limit};
use crate::records::{Encoding, Entry, NodeId, ReadError, result};

pub(super) const MAGIC: &[u8] = b"CCBridge\x15\0";
const HEADER_BYTES: usize = 20;
const DATE_BYTES: usize = 19;

pub(in crate::records) struct OldLibrary<'a> {
    input: BufReader<ZlibDecoder<Input<'a>>>,
    encoding: Option<Encoding>,
    left: u32,
    count: usize,
}

impl<'a> OldLibrary<'a> {
    /// `count` games came before these.
    pub(in crate::records) fn open(
        mut input: Input<'a>,
        encoding: Option<Encoding>,
        count: usize,
    ) -> Result<Self, ReadError> {
        input.read_exact(&mut [0; HEADER_BYTES]).map_err(|error| damage(0, &error))?;
        let mut library = OldLibrary { input: BufReader::new(ZlibDecoder::new(input)), encoding, left: 0, count };
        library.read_particulars().map_err(|error| damage(0, &error))?;
        Ok(library)
    }

    fn read_particulars(&mut self) -> io::Result<()> {
        for _ in 0..5 {
            self.skip_string()?;
        }
        self.input.read_exact(&mut [0; 2 * DATE_BYTES])?;
        self.left = self.number()?;
        self.skip_string()
    }

    fn number(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.input.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes))
    }

    fn skip_string(&mut self) -> io::Result<()> {
        let length = u64::from(self.number()?).min(limits::LINE_BYTES as u64);
        io::copy(&mut self.input.by_ref().take(length), &mut io::sink()).map(drop)
    }

    fn read_record(&mut self) -> Result<Vec<u8>, ReadError> {
        let size = self.number().map_err(|error| damage(self.count, &error))? as usize;
        if size > limits::RECORD_BYTES {
            return Err(Limit::Record.exceeded(self.count));
        }
        let mut bytes = vec![0; size.checked_sub(5).ok_or_else(|| broken(self.count))? + 1];
        self.input.read_exact(&mut bytes).map(|()| bytes).map_err(|error| damage(self.count, &error))
    }
}

fn damage(number: usize, error: &io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => ReadError::new(number, "the CBL library breaks off"),
        _ => ReadError::new(number, format!("the CBL library cannot be unpacked: {error}")),
    }
}

fn broken(number: usize) -> ReadError {
    ReadError::new(number, "the record breaks off")
}

impl Iterator for OldLibrary<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        self.count += 1;
        // Without a record's size, the next cannot be found.
        let bytes = self.read_record().inspect_err(|_| self.left = 0);
        Some(bytes.and_then(|bytes| {
            Fields::of(&bytes).ok_or_else(|| broken(self.count))?.draft(self.encoding, self.count)?.resolve()
        }))
    }
}

/// A record, cut apart.
struct Fields<'a> {
    squares: &'a [u8],
    tags: [(&'static str, &'a [u8]); 5],
    result: u32,
    comment: &'a [u8],
    red_starts: bool,
    moves: &'a [[u8; 6]],
    /// A line for each move.
    comments: &'a [u8],
}

impl<'a> Fields<'a> {
    fn of(bytes: &'a [u8]) -> Option<Fields<'a>> {
        let mut bytes = Bytes(bytes);
        let strings =
            |bytes: &mut Bytes<'a>, count| (0..count).map(|_| bytes.long_string()).collect::<Option<Vec<_>>>();
        let squares = &bytes.take(44)?[..32];
        let (game, result, credits) = (strings(&mut bytes, 7)?, bytes.number()?, strings(&mut bytes, 5)?);
        let red_starts = bytes.take(1 + 2 * DATE_BYTES)?[0] != 0;
        let count = bytes.number()? as usize;
        let moves = bytes.take(count.checked_mul(6)?)?.as_chunks().0;
        let tags = [
            ("Title", game[0]),
            ("Red", game[5]),
            ("Black", game[6]),
            ("Annotator", credits[0]),
            ("Author", credits[2]),
        ];
        Some(Fields { squares, tags, result, comment: credits[4], red_starts, moves, comments: bytes.0 })
    }

    fn draft(&self, encoding: Option<Encoding>, number: usize) -> Result<Draft<'static>, ReadError> {
        let mut draft = Draft { side_is_certain: false, ..Draft::new(number) };
        draft.place_armies(self.squares.iter().map(|square| nibbles(square.checked_sub(0x11)?)))?;
        draft.setup.side_to_move = if self.red_starts { Color::Red } else { Color::Black };
        draft.result = self.result.try_into().ok().and_then(result::numbered);
        let encoding =
            encoding_of(self.tags.map(|(_, text)| text).into_iter().chain([self.comment, self.comments]), encoding);
        self.tags.iter().for_each(|(name, text)| draft.add_field(name, &encoding.decode(text)));
        draft.tree.add_comment(NodeId::ROOT, &encoding.decode(self.comment).replace("||", "\n"));

        let comments = encoding.decode(self.comments);
        let (mut comments, mut line) = (comments.split("\r\n"), vec![NodeId::ROOT]);
        for &[low, high, from, to, ..] in self.moves {
            // A ply that does not rise starts a variation of the line just read.
            let ply = usize::from(u16::from_le_bytes([low, high]));
            let Some(&parent) = line.get(ply.wrapping_sub(1)) else {
                return Err(ReadError::new(number, format!("ply {ply} comes after ply {}", line.len() - 1)));
            };
            line.truncate(ply);
            line.push(draft.tree.push(parent, Written::between(nibbles(from), nibbles(to), number)));
            draft.tree.add_comment(line[ply], &comments.next().unwrap_or_default().replace("||", "\n"));
        }
        Ok(draft)
    }
}
