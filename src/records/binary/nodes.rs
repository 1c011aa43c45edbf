//! What the binary formats share: a tree of moves, stored in preorder.

use crate::records::draft::{Draft, Written};
use crate::records::preorder::{Links, Preorder};
use crate::records::{NodeId, ReadError};

/// Bytes that are read from the front.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub(super) fn four(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    pub(super) fn number(&mut self) -> Option<u32> {
        self.four().map(u32::from_le_bytes)
    }
}

pub(super) struct Node<'a> {
    pub(super) written: Written<'static>,
    pub(super) comment: &'a [u8],
    pub(super) links: Links,
}

/// Grows the draft's tree from the nodes in `body`, root first, and returns the comments still encoded. `stored` is
/// the body as the file has it.
pub(super) fn grow<'a>(
    draft: &mut Draft,
    (body, stored): (&'a [u8], &[u8]),
    read_node: impl Fn(&mut Bytes<'a>) -> Option<Node<'a>>,
) -> Result<Vec<(NodeId, &'a [u8])>, ReadError> {
    let mut body = Bytes(body);
    let root = read_node(&mut body).ok_or_else(|| cut_header(draft.line))?;
    let mut comments = vec![(NodeId::ROOT, root.comment)];
    // Some programs promise a first move even where there is only a position.
    let mut preorder = Preorder::new(root.links.has_child && !body.0.is_empty());
    let mut unread = body.0.len();
    while let Some(node) = read_node(&mut body)
        && let Some(id) = preorder.add(draft, node.written, node.links)
    {
        comments.extend((!node.comment.is_empty()).then_some((id, node.comment)));
        unread = body.0.len();
    }
    if holds_game(&stored[stored.len() - unread..]) {
        draft.add_flaw(ReadError::new(draft.line, "another file is joined on after the record; give it by itself"));
    }
    preorder.finish(draft).map(|()| comments)
}

/// Whether the bytes after a record are more than the padding and the leftovers that programs leave there.
fn holds_game(tail: &[u8]) -> bool {
    let signs =
        ["[Event \"", "[Game \"", "[Red \"", "[FEN \"", "[DhtmlXQ", "<ChineseChessRecord", "START{", "startpos"];
    tail.starts_with(b"XQ")
        || signs.iter().any(|sign| memchr::memmem::find(tail, sign.as_bytes()).is_some())
        || str::from_utf8(tail)
            .is_ok_and(|text| text.ends_with('\n') && !text.contains('\0') && !text.trim().is_empty())
}

pub(super) fn cut_header(game: usize) -> ReadError {
    ReadError::new(game, "the record breaks off inside its header")
}
