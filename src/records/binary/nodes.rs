//! What the binary formats share: a tree of moves, stored in preorder.

use crate::board::Square;
use crate::records::draft::{Draft, Written, square_from_top};
use crate::records::preorder::{Links, Preorder};
use crate::records::{Encoding, NodeId, ReadError};

/// Bytes that are read from the front.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub(super) fn four(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    /// A string that follows its length in one byte.
    pub(super) fn short_string(&mut self) -> Option<&'a [u8]> {
        let length = self.take(1)?[0];
        self.take(length.into())
    }

    /// A string that follows its length in four bytes.
    pub(super) fn long_string(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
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
pub(super) fn holds_game(tail: &[u8]) -> bool {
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

/// A square whose column is in the high four bits, and its row from Black's side in the low ones.
pub(super) fn nibbles(byte: u8) -> Option<Square> {
    square_from_top(byte >> 4, byte & 15)
}

/// The encoding of a record's strings. The formats say GBK, but Big5 was written in Taiwan, and UTF-8 is now.
pub(super) fn encoding_of<'a>(texts: impl IntoIterator<Item = &'a [u8]>, given: Option<Encoding>) -> Encoding {
    let all = || Vec::from_iter(texts).join(&b' ');
    given.unwrap_or_else(|| Encoding::likeliest(&all(), &[Encoding::Gbk, Encoding::Big5, Encoding::Utf8]))
}
