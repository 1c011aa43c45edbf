//! Changes to a record that only an editor makes.

use super::{NodeId, Record, tree};

impl Record {
    /// Makes `node` continue its parent's line. What did so becomes the first variation.
    ///
    /// ```
    /// use hanxin::{NodeId, Position, Record};
    ///
    /// let mut record = Record::new(Position::start());
    /// let cannon = record.play(NodeId::ROOT, "h2e2".parse()?)?;
    /// let elephant = record.play(NodeId::ROOT, "g0e2".parse()?)?;
    /// record.promote(elephant);
    /// assert_eq!(Vec::from_iter(record.children(NodeId::ROOT)), [elephant, cannon]);
    /// record.remove(elephant);
    /// assert_eq!(Vec::from_iter(record.main_line()), [cannon]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "promote_to_main")]
    pub fn promote(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let others = self.children(parent).filter(|&child| child != node);
        self.tree.set_children(parent, &[node].into_iter().chain(others).collect::<Vec<_>>());
    }

    /// Removes the move that leads to `node`, and all that follows it.
    #[doc(alias = "remove_variation")]
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        self.tree.set_children(parent, &self.children(parent).filter(|&child| child != node).collect::<Vec<_>>());
    }

    /// Replaces the comment at `node`. An empty text removes it.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).comment.clear();
        self.add_comment(node, text);
    }

    /// Replaces the comment ahead of the move that leads to `node`, with which a variation may open.
    #[doc(alias = "starting_comment")]
    pub fn set_introduction(&mut self, node: NodeId, text: &str) {
        let introduction = &mut self.tree.notes_mut(node).introduction;
        introduction.clear();
        tree::append(introduction, text);
    }

    /// Replaces the numeric annotation glyphs of the move that leads to `node`.
    #[doc(alias = "nags")]
    pub fn set_glyphs(&mut self, node: NodeId, glyphs: &[u8]) {
        self.tree.notes_mut(node).glyphs = glyphs.to_vec();
    }

    /// Removes a tag, whatever the case of its name.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }
}
