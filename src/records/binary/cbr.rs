//! CBR, one game saved by CCBridge.

use super::nodes::{Bytes, Node, cut_header, grow, nibbles};
use crate::board::{Color, Piece, PieceKind, Setup, Square};
use crate::records::draft::{Draft, Written, square_from_top};
use crate::records::preorder::Links;
use crate::records::{Encoding, ReadError, result};

pub(super) const MAGIC: &[u8] = b"CCBridge Record";
const VERSION: usize = 19;
const RESULT: usize = 2076;
/// Where the board stands in versions 1 and 2. The nodes follow it.
const BOARDS: [usize; 2] = [1864, 2120];
/// It is the only field of version 1 whose place is known.
const OLD_TAGS: [(&str, usize, usize); 1] = [("Title", 52, 128)];
/// Each tag with the offset and size of its string, which ends at a zero. What follows that is junk.
const TAGS: [(&str, usize, usize); 14] = [
    ("Title", 180, 128),
    ("Category", 308, 256),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Group", 820, 32),
    ("Table", 852, 32),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
];

/// Parses the `number`th game of its file.
pub(super) fn parse(bytes: &[u8], number: usize) -> Result<Draft<'static>, ReadError> {
    let error = |cause: String| ReadError::new(number, cause);
    let version = *bytes.get(VERSION).ok_or_else(|| cut_header(number))?;
    let board = *BOARDS
        .get(usize::from(version).wrapping_sub(1))
        .ok_or_else(|| error(format!("CBR version {version} is not read; versions 1 and 2 are")))?;
    let nodes = bytes.get(board + 94..).ok_or_else(|| cut_header(number))?;
    let mut draft = Draft { setup: Setup::empty(), side_is_certain: false, ..Draft::new(number) };
    for (index, &code) in (0..90).zip(&bytes[board..]) {
        if let Some(square) = square(index).filter(|_| code != 0) {
            let piece = piece(code).ok_or_else(|| error(format!("the code {code:#04x} on {square} is no piece")))?;
            draft.setup.set(square, Some(piece));
        }
    }
    let (tags, square): (&[_], fn(u8) -> _) = if version == 1 { (&OLD_TAGS, nibbles) } else { (&TAGS, square) };
    draft.result = if version == 1 { None } else { result::numbered(bytes[RESULT]) };
    for &(name, at, size) in tags {
        draft.add_field(name, Encoding::Utf16Le.decode(&bytes[at..][..size]).split('\0').next().unwrap_or_default());
    }
    for (id, text) in grow(&mut draft, (nodes, nodes), |body| node(body, square, number))? {
        draft.tree.add_comment(id, &Encoding::Utf16Le.decode(text));
    }
    Ok(draft)
}

fn node<'a>(body: &mut Bytes<'a>, square: fn(u8) -> Option<Square>, number: usize) -> Option<Node<'a>> {
    let [flags, _, from, to] = body.four()?;
    let length = if flags & 4 != 0 { body.number()? } else { 0 };
    Some(Node {
        written: Written::between(square(from), square(to), number),
        comment: body.take(length as usize)?,
        links: Links { has_child: flags & 1 == 0, has_sibling: flags & 2 != 0 },
    })
}

fn square(index: u8) -> Option<Square> {
    square_from_top(index % 9, index / 9)
}

fn piece(code: u8) -> Option<Piece> {
    use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
    let color = *Color::BOTH.get(usize::from(code >> 4).checked_sub(1)?)?;
    let kind = *[Chariot, Horse, Elephant, Advisor, King, Cannon, Pawn].get(usize::from(code & 15).checked_sub(1)?)?;
    Some(Piece { color, kind })
}
