//! XQF, XQStudio's format, which from version 11 on is scrambled.

use super::nodes::{Bytes, Node, cut_header, encoding_of, grow};
use crate::board::{Color, Square};
use crate::records::draft::{Draft, Written};
use crate::records::preorder::Links;
use crate::records::{Encoding, ReadError, result};

pub(in crate::records) const HEADER_BYTES: usize = 1024;
const LATEST: u8 = 18;
pub(in crate::records) const VERSION: usize = 2;
pub(in crate::records) const PIECES: usize = 16;
pub(in crate::records) const SIDE: usize = 50;
pub(in crate::records) const RESULT: usize = 51;
/// Each tag with the offset and size of its string, whose first byte is its length.
pub(in crate::records) const TAGS: [(&str, usize, usize); 11] = [
    ("Title", 80, 64),
    ("Event", 208, 64),
    ("Date", 272, 16),
    ("Site", 288, 16),
    ("Red", 304, 16),
    ("Black", 320, 16),
    ("TimeRule", 336, 64),
    ("RedTime", 400, 16),
    ("BlackTime", 416, 16),
    ("Annotator", 464, 16),
    ("Author", 480, 16),
];
/// Hanxin signs a file in bytes that the format reserves, and adds the number of one of `ENCODINGS`.
pub(in crate::records) const SIGNATURE_AT: usize = 496;
pub(in crate::records) const SIGNATURE: &[u8] = b"Hanxin\x01";
pub(in crate::records) const ENCODINGS: [Encoding; 4] =
    [Encoding::Gbk, Encoding::Big5, Encoding::Utf8, Encoding::Latin1];
/// The text that the format mixes into its key.
const KEY_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";

#[derive(Default)]
struct Keys {
    piece: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8]) -> Keys {
        if header[VERSION] <= 10 {
            return Keys::default();
        }
        let stir = |seed: u8, by: u8| seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(by);
        let piece = stir(header[13], header[13]);
        let from = stir(header[14], piece);
        Keys {
            piece,
            from,
            to: stir(header[15], from),
            comment_length: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32_000 + 767,
            stream: std::array::from_fn(|n| KEY_TEXT[n] & (header[12 + n % 4] & header[3] | header[8 + n % 4])),
        }
    }
}

/// Whether a record starts here, by a test that no comment or run of moves passes by chance.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    let Some(header @ [b'X', b'Q', 1..=LATEST, ..]) = bytes.get(..HEADER_BYTES) else { return false };
    let mut draft = Draft::new(0);
    draft.place_armies(squares(header)).is_ok()
        && Color::BOTH.into_iter().any(|side| {
            draft.setup.side_to_move = side;
            draft.setup.validate().is_ok()
        })
}

fn squares(header: &[u8]) -> impl Iterator<Item = Option<Square>> {
    let key = Keys::of(header).piece;
    let mut squares: [u8; 32] = std::array::from_fn(|piece| header[PIECES + piece].wrapping_sub(key));
    if header[VERSION] >= 12 {
        squares.rotate_right((usize::from(key) + 1) % 32);
    }
    squares.into_iter().map(square)
}

/// Parses the `number`th game of its file.
pub(super) fn parse(bytes: &[u8], encoding: Option<Encoding>, number: usize) -> Result<Draft<'static>, ReadError> {
    let mut draft = Draft { side_is_certain: false, ..Draft::new(number) };
    let (header, stored) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| cut_header(number))?;
    let (version, keys) = (header[VERSION], Keys::of(header));
    if version > LATEST {
        return Err(ReadError::new(number, format!("XQF version {version} is not read; versions up to {LATEST} are")));
    }
    let body = Vec::from_iter(stored.iter().zip(keys.stream.iter().cycle()).map(|(byte, key)| byte.wrapping_sub(*key)));
    draft.place_armies(squares(header))?;
    draft.setup.side_to_move = if header[SIDE] == 1 { Color::Black } else { Color::Red };
    draft.result = result::numbered(header[RESULT]);

    let comments = grow(&mut draft, (&body, stored), |body| node(body, version, &keys, number))?;
    let strings = TAGS.map(|(name, at, size)| (name, &header[at + 1..][..usize::from(header[at]).min(size - 1)]));
    let texts = strings.iter().map(|&(_, text)| text).chain(comments.iter().map(|&(_, text)| text));
    let ours = header[SIGNATURE_AT..].strip_prefix(SIGNATURE).and_then(|rest| ENCODINGS.get(usize::from(rest[0])));
    let encoding = encoding_of(texts, encoding.or(ours.copied()));
    for (name, text) in strings {
        // A name may have been cut to fit in the middle of a character.
        draft.add_field(name, encoding.decode(text).trim_end_matches(char::REPLACEMENT_CHARACTER));
    }
    for (id, text) in comments {
        draft.tree.add_comment(id, &encoding.decode(text));
    }
    if ours.is_some() {
        draft.unfold_tags();
        draft.unfold_marks();
    }
    Ok(draft)
}

fn node<'a>(body: &mut Bytes<'a>, version: u8, keys: &Keys, number: usize) -> Option<Node<'a>> {
    let [from, to, flags, _] = body.four()?;
    let (child, sibling) = if version > 10 { (0x80, 0x40) } else { (0xf0, 0x0f) };
    let length = if version <= 10 || flags & 0x20 != 0 { body.number()?.wrapping_sub(keys.comment_length) } else { 0 };
    let (from, to) = (from.wrapping_sub(24).wrapping_sub(keys.from), to.wrapping_sub(32).wrapping_sub(keys.to));
    Some(Node {
        written: Written::between(square(from), square(to), number),
        comment: body.take(length as usize)?,
        links: Links { has_child: flags & child != 0, has_sibling: flags & sibling != 0 },
    })
}

fn square(number: u8) -> Option<Square> {
    Square::new(number / 10, number % 10)
}
