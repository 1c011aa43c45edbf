//! XQF, XQStudio's format, which from version 11 on is scrambled.

use super::nodes::{Bytes, Node, cut_header, grow};
use crate::board::{Color, Square};
use crate::records::draft::{Draft, Written};
use crate::records::preorder::Links;
use crate::records::{Encoding, ReadError, tags};

const HEADER_BYTES: usize = 1024;
const PIECES: usize = 16;
const SIDE: usize = 50;
const RESULT: usize = 51;
/// Each tag with the offset and size of its string, whose first byte is its length.
const TAGS: [(&str, usize, usize); 11] = [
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

pub(super) fn parse(mut bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<Draft<'static>, ReadError> {
    let mut draft = Draft { side_is_certain: false, ..Draft::new(1) };
    let Some((header, body)) = bytes.split_at_mut_checked(HEADER_BYTES) else {
        return Err(cut_header(1));
    };
    let version = header[2];
    if version > 18 {
        return Err(ReadError::new(1, format!("XQF version {version} is not read; versions up to 18 are")));
    }
    let keys = if version > 10 { Keys::of(header) } else { Keys::default() };
    body.iter_mut().zip(keys.stream.iter().cycle()).for_each(|(byte, key)| *byte = byte.wrapping_sub(*key));

    let mut squares: [u8; 32] = std::array::from_fn(|piece| header[PIECES + piece].wrapping_sub(keys.piece));
    if version >= 12 {
        squares.rotate_right((usize::from(keys.piece) + 1) % 32);
    }
    draft.place_armies(squares.into_iter().map(square))?;
    draft.setup.side_to_move = if header[SIDE] == 1 { Color::Black } else { Color::Red };
    draft.result = tags::numbered_result(header[RESULT]);

    let comments = grow(&mut draft, body, |body| node(body, version, &keys))?;
    let strings = TAGS.map(|(name, at, size)| (name, &header[at + 1..][..usize::from(header[at]).min(size - 1)]));
    // The format says GBK, but programs in Taiwan wrote Big5, and some newer ones write UTF-8.
    let encoding = encoding.unwrap_or_else(|| {
        let texts = strings.iter().map(|&(_, text)| text).chain(comments.iter().map(|&(_, text)| text));
        Encoding::likeliest(&texts.collect::<Vec<_>>().join(&b' '), &[Encoding::Gbk, Encoding::Big5, Encoding::Utf8])
    });
    for (name, text) in strings {
        // A name may have been cut to fit in the middle of a character.
        draft.add_field(name, encoding.decode(text).trim_end_matches(char::REPLACEMENT_CHARACTER));
    }
    for (id, text) in comments {
        draft.tree.add_comment(id, &encoding.decode(text));
    }
    Ok(draft)
}

fn node<'a>(body: &mut Bytes<'a>, version: u8, keys: &Keys) -> Option<Node<'a>> {
    let [from, to, flags, _] = body.four()?;
    let (child, sibling) = if version > 10 { (0x80, 0x40) } else { (0xf0, 0x0f) };
    let length = if version <= 10 || flags & 0x20 != 0 { body.number()?.wrapping_sub(keys.comment_length) } else { 0 };
    let (from, to) = (from.wrapping_sub(24).wrapping_sub(keys.from), to.wrapping_sub(32).wrapping_sub(keys.to));
    Some(Node {
        written: Written::between(square(from), square(to), 1),
        comment: body.take(length as usize)?,
        links: Links { has_child: flags & child != 0, has_sibling: flags & sibling != 0 },
    })
}

fn square(number: u8) -> Option<Square> {
    Square::new(number / 10, number % 10)
}
