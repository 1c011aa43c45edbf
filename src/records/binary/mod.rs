//! Binary formats: XQStudio's XQF, and CCBridge's records and libraries.

mod cbl;
mod cbr;
mod xqf;

use std::io::Read;

pub(super) use cbl::Library;

use super::draft::{Draft, Written};
use super::limits::{self, Limit};
use super::preorder::{Links, Preorder};
use super::{Encoding, Entry, NodeId, ReadError};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Xqf,
    Cbr,
    Cbl,
    /// The compressed libraries of CCBridge's early versions.
    OldCbl,
}

impl Format {
    pub(super) fn of(head: &[u8]) -> Option<Format> {
        match head {
            // A line of text may start with these letters too, but has no zero bytes.
            [b'X', b'Q', ..] if head.contains(&0) || head.get(2).is_some_and(|version| (14..32).contains(version)) => {
                Some(Format::Xqf)
            }
            _ if head.starts_with(cbr::MAGIC) => Some(Format::Cbr),
            _ if head.starts_with(cbl::MAGIC) => Some(Format::Cbl),
            _ if head.starts_with(b"CCBridge\x15\0") => Some(Format::OldCbl),
            _ => None,
        }
    }
}

/// Whether the start of a file is that of an archive, a picture or the like.
pub(super) fn is_foreign(head: &[u8]) -> bool {
    let magics: [&[u8]; 6] = [b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\x89PNG", b"%PDF-"];
    let controls = head.iter().filter(|&&byte| byte < 9 || (14..27).contains(&byte)).count();
    magics.iter().any(|magic| head.starts_with(magic)) || controls > 16.max(head.len() / 16)
}

pub(super) fn read_xqf(input: impl Read, encoding: Option<Encoding>) -> Result<Entry, ReadError> {
    xqf::parse(read_record(input)?, encoding)?.resolve()
}

pub(super) fn read_cbr(input: impl Read) -> Result<Entry, ReadError> {
    cbr::parse(&read_record(input)?, 1)?.resolve()
}

fn read_record(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(limits::RECORD_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| ReadError::io(&error))?;
    if bytes.len() > limits::RECORD_BYTES { Err(Limit::Record.exceeded(1)) } else { Ok(bytes) }
}

/// Bytes that are read from the front.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn four(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u32> {
        self.four().map(u32::from_le_bytes)
    }
}

struct Node<'a> {
    written: Written<'static>,
    comment: &'a [u8],
    links: Links,
}

/// Grows the draft's tree from the nodes in `body`, root first, and returns the comments still encoded.
fn grow<'a>(
    draft: &mut Draft,
    body: &'a [u8],
    read_node: impl Fn(&mut Bytes<'a>) -> Option<Node<'a>>,
) -> Result<Vec<(NodeId, &'a [u8])>, ReadError> {
    let mut body = Bytes(body);
    let root = read_node(&mut body).ok_or_else(|| cut_header(draft.line))?;
    let mut comments = vec![(NodeId::ROOT, root.comment)];
    // Some programs promise a first move even where there is only a position.
    let mut preorder = Preorder::new(root.links.has_child && !body.0.is_empty());
    while let Some(node) = read_node(&mut body)
        && let Some(id) = preorder.add(draft, node.written, node.links)
    {
        comments.extend((!node.comment.is_empty()).then_some((id, node.comment)));
    }
    preorder.finish(draft).map(|()| comments)
}

fn cut_header(game: usize) -> ReadError {
    ReadError::new(game, "the record breaks off inside its header")
}
