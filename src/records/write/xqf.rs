//! Writing a record as XQF. It is version 10, which is not scrambled, and which every reader knows.

use super::armies;
use crate::board::{Color, Position, Square};
use crate::records::binary::xqf::{
    ENCODINGS, HEADER_BYTES, PIECES, RESULT, SIDE, SIGNATURE, SIGNATURE_AT, TAGS, VERSION,
};
use crate::records::folding::folded_tag;
use crate::records::{Encoding, NodeId, Record, result};

/// 0 is a whole game, and 3 an ending.
const KIND: usize = 64;

pub(super) struct Xqf {
    pub(super) bytes: Vec<u8>,
    /// The first character that the encoding lacks.
    pub(super) missing: Option<char>,
    /// The tags that have no field, or do not fit theirs.
    pub(super) folded: Vec<String>,
}

impl Record {
    /// The record as an XQF file. Its text is GBK, in which `?` stands for any character that is lacking.
    ///
    /// ```
    /// use hanxin::{Game, Reader, Record};
    ///
    /// let record = Record::from(&"startpos moves h2e2 h9g7".parse::<Game>()?);
    /// let again = Reader::from_bytes(&record.to_xqf()).next().expect("there is a game")?;
    /// assert!(again.record().moves().eq(record.moves()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_xqf(&self) -> Vec<u8> {
        Xqf::new(self, Encoding::Gbk).bytes
    }
}

impl Xqf {
    /// `encoding` is one of `ENCODINGS`.
    pub(super) fn new(record: &Record, encoding: Encoding) -> Xqf {
        let mut xqf = Xqf { bytes: vec![0; HEADER_BYTES], missing: None, folded: Vec::new() };
        let header = &mut xqf.bytes;
        header[..=VERSION].copy_from_slice(b"XQ\x0a");
        header[PIECES..]
            .iter_mut()
            .zip(armies::squares(record.start()))
            .for_each(|(byte, at)| *byte = at.map_or(0xff, number));
        header[SIDE] = u8::from(record.start().side_to_move() == Color::Black);
        header[RESULT] = result::number_of(record.result());
        header[KIND] = if *record.start() == Position::start() { 0 } else { 3 };
        header[SIGNATURE_AT..][..SIGNATURE.len()].copy_from_slice(SIGNATURE);
        header[SIGNATURE_AT + SIGNATURE.len()] =
            ENCODINGS.iter().position(|&known| known == encoding).unwrap_or(0) as u8;

        let mut opening =
            Vec::from_iter([record.comment(NodeId::ROOT).to_owned()].into_iter().filter(|text| !text.is_empty()));
        for (name, value) in record.tags() {
            if !xqf.set_field(name, value, encoding) {
                xqf.folded.push(name.to_owned());
                opening.push(folded_tag(name, value));
            }
        }
        opening.extend(record.folded_start());
        let mut pending = vec![NodeId::ROOT];
        while let Some(node) = pending.pop() {
            let (child, sibling) = (record.tree.first_child(node), record.tree.next_sibling(node));
            let (from, to) = record.move_to(node).map_or((0, 0), |mv| (number(mv.from()), number(mv.to())));
            let comment = if node == NodeId::ROOT { opening.join("\n") } else { record.folded_comment(node) };
            let comment = xqf.encode(&comment.replace('\n', "\r\n"), encoding);
            let links = child.map_or(0, |_| 0xf0) | sibling.map_or(0, |_| 0x0f);
            xqf.bytes.extend([from + 24, to + 32, links, if node == NodeId::ROOT { 0xff } else { 0 }]);
            xqf.bytes.extend((comment.len() as u32).to_le_bytes().into_iter().chain(comment));
            pending.extend(sibling.into_iter().chain(child));
        }
        xqf
    }

    fn encode(&mut self, text: &str, encoding: Encoding) -> Vec<u8> {
        let (bytes, missing) = encoding.encode(text);
        self.missing = self.missing.or(missing);
        bytes
    }

    /// Puts as many whole characters in a tag's field as fit, and says whether that is all of them.
    fn set_field(&mut self, name: &str, value: &str, encoding: Encoding) -> bool {
        let Some(&(_, at, size)) = TAGS.iter().find(|&&(tag, at, _)| tag == name && self.bytes[at] == 0) else {
            return false;
        };
        value.chars().all(|c| {
            let (bytes, length) = (self.encode(c.encode_utf8(&mut [0; 4]), encoding), usize::from(self.bytes[at]));
            let fits = length + bytes.len() < size;
            if fits {
                self.bytes[at + 1 + length..][..bytes.len()].copy_from_slice(&bytes);
                self.bytes[at] += bytes.len() as u8;
            }
            fits
        })
    }
}

fn number(square: Square) -> u8 {
    10 * square.file() + square.rank()
}
