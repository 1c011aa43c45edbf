//! What XQF and DhtmlXQ have no place for goes in as text, and comes out again when Hanxin reads its own file.

use super::draft::Draft;
use super::notation::GLYPHS;
use super::{NodeId, Record};

impl Record {
    /// A node's comment, after a line with its marks and after the comment that opens its variation.
    pub(super) fn folded_comment(&self, node: NodeId) -> String {
        let mark = |&glyph: &u8| {
            GLYPHS.get(usize::from(glyph).wrapping_sub(1)).map_or(format!("${glyph}"), |it| it.to_string())
        };
        let marks = Vec::from_iter(self.glyphs(node).iter().map(mark)).join(" ");
        let marks = if marks.is_empty() { marks } else { format!("[{marks}]") };
        Vec::from_iter(
            [&marks, self.introduction(node), self.comment(node)].into_iter().filter(|part| !part.is_empty()),
        )
        .join("\n")
    }

    /// The FEN, if it says more than a board and a first move do.
    pub(super) fn folded_start(&self) -> Option<String> {
        let has_counters = self.start.halfmove_clock() > 0 || self.start.move_number() > 1;
        let needs_side = self.start.side_to_move() == crate::board::Color::Black && self.moves().next().is_none();
        (has_counters || needs_side).then(|| folded_tag("FEN", &self.start.to_string()))
    }
}

pub(super) fn folded_tag(name: &str, value: &str) -> String {
    format!("[{} \"{value}\"]", name.replace(|c: char| c.is_whitespace() || c.is_control(), "_"))
}

impl Draft<'_> {
    /// Takes a line as a tag, if it is one. It replaces a field that was cut to fit.
    pub(super) fn unfold_tag(&mut self, line: &str) {
        let Some((name, value)) = tag_of(line) else { return };
        match self.tags.iter_mut().find(|(other, cut)| other == name && value.starts_with(cut.as_str())) {
            Some((_, cut)) => value.clone_into(cut),
            None if name == "FEN" => self.setup = value.parse().unwrap_or_else(|_| self.setup.clone()),
            None if super::tags::is_derived(name) => {}
            None => self.tags.push((name.to_owned(), super::tags::one_line(value))),
        }
    }

    /// Takes the tags off the end of the comment on the game.
    pub(super) fn unfold_tags(&mut self) {
        let comment = std::mem::take(&mut self.tree.notes_mut(NodeId::ROOT).comment);
        let lines = Vec::from_iter(comment.lines());
        let (text, tags) =
            lines.split_at(lines.iter().rposition(|line| tag_of(line).is_none()).map_or(0, |last| last + 1));
        self.tree.add_comment(NodeId::ROOT, &text.join("\n"));
        tags.iter().for_each(|tag| self.unfold_tag(tag));
    }

    pub(super) fn unfold_marks(&mut self) {
        let glyph = |mark: &str| match GLYPHS.iter().position(|&known| known == mark) {
            Some(index) => Some(index as u8 + 1),
            None => mark.strip_prefix('$')?.parse().ok(),
        };
        for notes in self.tree.notes_of_moves() {
            let (first, rest) = notes.comment.split_once('\n').unwrap_or((&notes.comment, ""));
            let marks = first.strip_circumfix('[', ']');
            if let Some(glyphs) = marks.and_then(|marks| marks.split(' ').map(glyph).collect()) {
                (notes.glyphs, notes.comment) = (glyphs, rest.trim_start().to_owned());
            }
        }
    }
}

fn tag_of(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('[')?
        .strip_suffix("\"]")?
        .split_once(" \"")
        .filter(|(name, _)| !name.is_empty() && !name.contains(' '))
}
