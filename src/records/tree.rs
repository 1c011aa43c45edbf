//! A tree of moves with their notes, kept flat so that no depth of game can overflow the stack.

use std::iter::successors;

/// A point in a [`Record`](super::Record): its start, or the position after one of its moves.
///
/// It means something only to the record that gave it, and that record's clones. Others may panic on it.
/// [`Record`](super::Record) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of every record, before any move.
    pub const ROOT: NodeId = NodeId(0);

    /// The root is nobody's child or sibling, so in a link it stands for none.
    fn link(self) -> Option<NodeId> {
        (self != NodeId::ROOT).then_some(self)
    }
}

/// What an annotator wrote about a move.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// The comment that opens a variation, ahead of its first move.
    pub(super) introduction: String,
    pub(super) comment: String,
    /// PGN's numeric annotation glyphs.
    pub(super) glyphs: Vec<u8>,
}

/// Adds a paragraph to a comment, with line ends and stray spaces made the same whatever saved them.
pub(super) fn append(comment: &mut String, text: &str) {
    // Invisible characters go first, since spaces may hide behind them.
    let is_invisible = |c: char| c == '\u{feff}' || c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    for line in text.replace(is_invisible, "").trim().lines().flat_map(|line| line.trim_end().split('\r')) {
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(line.trim_end());
    }
}

#[derive(Clone, Debug)]
struct Node<T> {
    value: T,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
    notes: Option<Box<Notes>>,
}

/// A node's first child continues its line, and the others start variations.
#[derive(Clone, Debug)]
pub(super) struct Tree<T> {
    nodes: Vec<Node<T>>,
}

impl<T: Copy> Tree<T> {
    pub(super) fn new(root: T) -> Tree<T> {
        let mut tree = Tree { nodes: Vec::new() };
        tree.push(NodeId::ROOT, root);
        tree
    }

    /// Adds a last child.
    pub(super) fn push(&mut self, parent: NodeId, value: T) -> NodeId {
        let (id, none) = (NodeId(self.nodes.len() as u32), NodeId::ROOT);
        self.nodes.push(Node { value, parent, first_child: none, last_child: none, next_sibling: none, notes: None });
        match std::mem::replace(&mut self.node_mut(parent).last_child, id).link() {
            Some(elder) => self.node_mut(elder).next_sibling = id,
            None => self.node_mut(parent).first_child = id,
        }
        id
    }

    /// Reorders a node's children. Those that are left out can no longer be reached.
    pub(super) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let mut next = NodeId::ROOT;
        for &child in children.iter().rev() {
            self.node_mut(child).next_sibling = std::mem::replace(&mut next, child);
        }
        let parent = self.node_mut(parent);
        (parent.first_child, parent.last_child) = (next, children.last().copied().unwrap_or(NodeId::ROOT));
    }

    pub(super) fn value(&self, id: NodeId) -> T {
        self.node(id).value
    }

    /// Every value but the root's.
    pub(super) fn values(&self) -> impl Iterator<Item = T> {
        self.nodes[1..].iter().map(|node| node.value)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.nodes[1..].iter_mut().map(|node| &mut node.value)
    }

    #[cfg(feature = "cli")]
    pub(super) fn all_notes(&self) -> impl Iterator<Item = &Notes> {
        self.nodes.iter().filter_map(|node| node.notes.as_deref())
    }

    pub(super) fn notes_of_moves(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.nodes[1..].iter_mut().filter_map(|node| node.notes.as_deref_mut())
    }

    pub(super) fn parent(&self, id: NodeId) -> Option<NodeId> {
        id.link().map(|id| self.node(id).parent)
    }

    pub(super) fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child.link()
    }

    pub(super) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling.link()
    }

    pub(super) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// `first` and the nodes that continue its line.
    pub(super) fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(first), |&id| self.first_child(id))
    }

    pub(super) fn notes(&self, id: NodeId) -> Option<&Notes> {
        self.node(id).notes.as_deref()
    }

    pub(super) fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.node_mut(id).notes.get_or_insert_default()
    }

    pub(super) fn add_comment(&mut self, id: NodeId, text: &str) {
        if !text.trim().is_empty() {
            append(&mut self.notes_mut(id).comment, text);
        }
    }

    fn node(&self, id: NodeId) -> &Node<T> {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node<T> {
        &mut self.nodes[id.0 as usize]
    }
}
