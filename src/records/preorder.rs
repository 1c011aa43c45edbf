//! Game trees as XQF, CBR and CBF store them: each move, then the moves that follow it, then its alternatives.

use super::draft::{Draft, Written};
use super::{NodeId, ReadError};

/// Which of the moves after a stored move belong to it.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub(super) has_child: bool,
    pub(super) has_sibling: bool,
}

pub(super) struct Preorder {
    /// The nodes that are still owed a child.
    parents: Vec<NodeId>,
    is_in_main_line: bool,
}

impl Preorder {
    pub(super) fn new(has_moves: bool) -> Preorder {
        Preorder { parents: Vec::from_iter(has_moves.then_some(NodeId::ROOT)), is_in_main_line: has_moves }
    }

    /// Adds the next move, unless the tree is whole already.
    pub(super) fn add<'a>(&mut self, draft: &mut Draft<'a>, written: Written<'a>, links: Links) -> Option<NodeId> {
        let parent = self.parents.pop()?;
        let node = draft.tree.push(parent, written);
        self.parents.extend(links.has_sibling.then_some(parent));
        self.parents.extend(links.has_child.then_some(node));
        self.is_in_main_line &= links.has_child;
        Some(node)
    }

    /// Reports any moves that were promised and never came.
    pub(super) fn finish(self, draft: &mut Draft) -> Result<(), ReadError> {
        if self.is_in_main_line {
            return Err(ReadError::new(draft.line, "the record breaks off inside its main line"));
        }
        if !self.parents.is_empty() {
            draft.add_flaw(ReadError::new(draft.line, "the record breaks off inside its variations"));
        }
        Ok(())
    }
}
