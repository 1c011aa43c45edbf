//! Ourgame's (联众) `.chn` and `.xqi`.

use super::bare;
use crate::board::{Color, Piece, PieceKind, Setup};
use crate::records::Encoding;
use crate::records::binary::nodes::{Bytes, encoding_of, nibbles};
use crate::records::draft::{Draft, square_from_top};

pub(super) const MAGIC: &[u8] = b"GL\xd0\x07";
/// Each tag with the offset and size of its string, which ends at a zero.
const TAGS: [(&str, usize, usize); 5] =
    [("Title", 0x24, 64), ("Red", 0x78, 20), ("Black", 0xa0, 20), ("RedId", 0x64, 20), ("BlackId", 0x8c, 20)];
const TIME: std::ops::Range<usize> = 8..32;
const BOARD: usize = 0xb4;
const PLIES: usize = 0x16c;
/// After the root's.
const NODES: usize = 0x1d8 + NODE_BYTES;
const NODE_BYTES: usize = 36;

/// Returns what follows the record.
pub(super) fn parse<'a>(bytes: &'a [u8], encoding: Option<Encoding>, draft: &mut Draft) -> Option<&'a [u8]> {
    if bare::OURGAME.fits(bytes) {
        return bare::OURGAME.parse(bytes, draft);
    }
    let (header, mut body) = bytes.split_at_checked(NODES).map(|(header, body)| (header, Bytes(body)))?;
    let strings =
        TAGS.map(|(name, at, size)| (name, header[at..][..size].split(|&byte| byte == 0).next().unwrap_or_default()));
    let encoding = encoding_of(strings.map(|(_, text)| text), encoding);
    strings.into_iter().for_each(|(name, text)| draft.add_field(name, &encoding.decode(text)));
    if let Ok(day) = jiff::civil::Date::strptime("%a %b %e %H:%M:%S %Y", &header[TIME]) {
        draft.add_field("Date", &day.strftime("%Y.%m.%d").to_string());
    }
    (draft.setup, draft.side_is_certain) = (Setup::empty(), false);
    for (index, &code) in (0..90).zip(&header[BOARD..]).filter(|&(_, &code)| code != 0) {
        draft.setup.set(square_from_top(index / 10, index % 10)?, Some(piece(code)?));
    }
    let plies = Bytes(&header[PLIES..]).number()? as usize;
    let (nodes, _) = body.take(plies.checked_mul(NODE_BYTES)?)?.as_chunks::<NODE_BYTES>();
    draft.add_played(nodes.iter().map(|node| [node[14], node[15]].map(|square| nibbles(square.rotate_left(4)))));
    Some(body.0)
}

fn piece(code: u8) -> Option<Piece> {
    use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
    let kind = *[Chariot, Horse, Cannon, King, Advisor, Elephant, Pawn].get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece { color: Color::BOTH[usize::from(code >> 3 & 1)], kind })
}
