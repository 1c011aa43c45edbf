//! Changes to a record that only an editor makes.

use super::{NodeId, Record};

impl Record {
    /// Makes `node` continue its parent's line. What did so becomes the first variation.
    pub(crate) fn promote(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let others = self.children(parent).filter(|&child| child != node);
        self.tree.set_children(parent, &[node].into_iter().chain(others).collect::<Vec<_>>());
    }

    /// Removes the move that leads to `node`, and all that follows it.
    pub(crate) fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        self.tree.set_children(parent, &self.children(parent).filter(|&child| child != node).collect::<Vec<_>>());
    }

    pub(crate) fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).comment.clear();
        self.add_comment(node, text);
    }
}
