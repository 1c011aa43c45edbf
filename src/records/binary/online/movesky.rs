//! Movesky's (弈天) `.mxq`, which is nothing but strings.

use crate::board::Square;
use crate::records::binary::nodes::{Bytes, encoding_of};
use crate::records::draft::Draft;
use crate::records::{Encoding, result};

/// The strings before the moves. There are 11 in the files seen.
fn particulars<'a>(bytes: &mut Bytes<'a>) -> Option<Vec<&'a [u8]>> {
    const MOST: usize = 16;
    let mut strings = Vec::new();
    while strings.len() < MOST {
        match bytes.short_string()? {
            b"Moves" => return (strings.len() > 2).then_some(strings),
            string => strings.push(string),
        }
    }
    None
}

pub(super) fn starts(head: &[u8]) -> bool {
    particulars(&mut Bytes(head)).is_some()
}

/// Returns what follows the record.
pub(super) fn parse<'a>(bytes: &'a [u8], encoding: Option<Encoding>, draft: &mut Draft) -> Option<&'a [u8]> {
    let mut bytes = Bytes(bytes);
    let strings = particulars(&mut bytes)?;
    let encoding = encoding_of(strings.iter().copied(), encoding);
    let text = |index: usize| strings.get(index).map(|string| encoding.decode(string)).unwrap_or_default();
    draft.add_field("Site", &text(0));
    draft.add_field("Date", &text(1));
    let players = text(2);
    let parts =
        ["胜", "勝", "和", "负", "負"].iter().find_map(|word| Some((word, players.split_once(&format!("-{word}-"))?)));
    match parts {
        Some((word, (red, black))) => {
            draft.result = result::stated(word).and_then(|stated| stated.result);
            draft.add_field("Red", red);
            draft.add_field("Black", black);
        }
        None => draft.add_field("Title", &players),
    }
    for (name, index) in [("RedElo", 3), ("BlackElo", 4), ("Termination", 10)] {
        draft.add_field(name, &text(index));
    }
    let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'A'));
    let mut moves = Vec::new();
    loop {
        match *bytes.short_string()? {
            [b'E', b'n', b'd', b's'] => break,
            [from_file, from_rank, b'-', to_file, to_rank] => {
                moves.push([square(from_file, from_rank), square(to_file, to_rank)])
            }
            _ => return None,
        }
    }
    draft.add_played(moves);
    while let Some(comment) = bytes.short_string().filter(|&string| string != b"CommentsEnd") {
        draft.tree.add_comment(crate::records::NodeId::ROOT, &encoding.decode(comment));
    }
    Some(bytes.0)
}
