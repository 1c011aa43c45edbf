//! Binary formats: XQStudio's XQF, and CCBridge's records and libraries.

mod cbl;
mod cbr;
mod xqf;

use std::io::Read;

pub(super) use cbl::Library;

use super::draft::{Draft, Written};
use super::limits::{self, Limit};
use super::{Encoding, Entry, NodeId, ReadError};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Xqf,
    Cbr,
    Cbl,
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

/// A move as both formats store it: before the moves that follow it, which come before its alternatives.
struct Node<'a> {
    written: Written<'static>,
    comment: &'a [u8],
    has_child: bool,
    has_sibling: bool,
}

/// Grows the draft's tree from `nodes`, of which the first is the root, and returns the comments still encoded.
fn grow<'a>(
    draft: &mut Draft,
    mut nodes: impl Iterator<Item = Node<'a>>,
) -> Result<Vec<(NodeId, &'a [u8])>, ReadError> {
    let cut_short = |what: &str| format!("the record breaks off inside {what}");
    let root = nodes.next().ok_or_else(|| ReadError::new(draft.line, cut_short("its header")))?;
    let mut comments = vec![(NodeId::ROOT, root.comment)];
    // The nodes that are still owed a child.
    let mut parents = Vec::from_iter(root.has_child.then_some(NodeId::ROOT));
    let mut is_in_main_line = true;
    while let Some(parent) = parents.pop() {
        let Some(node) = nodes.next() else {
            if is_in_main_line {
                return Err(ReadError::new(draft.line, cut_short("its main line")));
            }
            draft.add_flaw(ReadError::new(draft.line, cut_short("its variations")));
            break;
        };
        let id = draft.tree.push(parent, node.written);
        comments.extend((!node.comment.is_empty()).then_some((id, node.comment)));
        parents.extend(node.has_sibling.then_some(parent));
        parents.extend(node.has_child.then_some(id));
        is_in_main_line &= node.has_child;
    }
    Ok(comments)
}
