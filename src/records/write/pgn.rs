//! Writing a record as PGN.

use std::fmt::Write;

use crate::board::{Color, Position};
use crate::records::notation::GLYPHS;
use crate::records::{NodeId, Notation, Record, result, tags, wrapping};

/// The main line wraps once a line has this many bytes.
const WIDTH: usize = 80;
/// In characters, by the PGN standard.
const LONGEST_LINE: usize = 254;
/// With its number and its mark.
const LONGEST_MOVE: usize = 24;
const LONGEST_NAME: usize = 32;

impl Record {
    /// The record as PGN. It ends with an empty line, so records can be written one after another.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let mut writer =
            Writer { record: self, notation, out: String::new(), line_start: 0, depth: 0, needs_number: true };
        writer.header();
        writer.comment(self.comment(NodeId::ROOT));
        writer.moves();
        writer.word(result::result_text(self.result));
        writer.out + "\n\n"
    }
}

struct Writer<'a> {
    record: &'a Record,
    notation: Notation,
    out: String,
    line_start: usize,
    /// How many variations are open.
    depth: usize,
    /// Whether a move of Black's needs its number, because it does not directly follow Red's.
    needs_number: bool,
}

/// A line that is being written.
struct Frame {
    /// The position before `node`'s move.
    position: Position,
    /// The last move written.
    node: NodeId,
    /// The next alternative to that move.
    variation: Option<NodeId>,
}

impl Writer<'_> {
    fn header(&mut self) {
        let (record, start) = (self.record, self.record.start());
        self.tag("Game", "Chinese Chess");
        let is_san = self.notation == Notation::San;
        if is_san {
            self.tag("Variant", "Xiangqi");
        }
        for ((name, value), place) in record.tags().filter(|&(name, _)| !is_san || name != "Variant").zip(1..) {
            let is_sound = |name: &String| {
                name.len() <= LONGEST_NAME
                    && name.starts_with(|c: char| c.is_ascii_alphabetic())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            let alias = || tags::standard_name(name).filter(|name| !tags::is_derived(name)).map(str::to_owned);
            match Some(name.replace(['-', ' '], "_")).filter(is_sound).or_else(alias) {
                Some(name) => self.tag(&name, value),
                None => self.tag(&format!("Tag{place}"), tags::one_line(&format!("{name}: {value}")).as_str()),
            }
        }
        self.tag("Result", result::result_text(record.result));
        if !record.has_standard_start() {
            if is_san {
                self.tag("SetUp", "1");
            }
            self.tag("FEN", &start.to_string());
        }
        let format = match self.notation {
            Notation::Iccs => "ICCS",
            Notation::Chinese | Notation::Traditional => "Chinese",
            Notation::Wxf => "WXF",
            Notation::San => "SAN",
        };
        self.tag("Format", format);
        self.new_line();
    }

    /// A long value goes on in further tags.
    fn tag(&mut self, name: &str, value: &str) {
        let (mut width, mut part) = (0, 1);
        let _ = write!(self.out, "[{name} \"");
        for c in value.chars() {
            // A value loses the spaces at its end when it is read.
            if width >= wrapping::TAG && !self.out.ends_with(char::is_whitespace) {
                (width, part) = (0, part + 1);
                let _ = write!(self.out, "\"]\n[{name}_{part} \"");
            }
            let escape = matches!(c, '\\' | '"').then_some('\\');
            self.out.extend(escape.into_iter().chain([c]));
            width += 1 + usize::from(escape.is_some());
        }
        self.out.push_str("\"]\n");
    }

    fn moves(&mut self) {
        let tree = &self.record.tree;
        let Some(first) = tree.first_child(NodeId::ROOT) else { return };
        self.one_move(&self.record.start, first, true);
        let main = Frame { position: self.record.start.clone(), node: first, variation: tree.next_sibling(first) };
        let mut lines = vec![main];
        while let Some(mut line) = lines.pop() {
            if let Some(node) = line.variation {
                line.variation = tree.next_sibling(node);
                if self.depth == 0 {
                    self.end_line();
                }
                self.make_room(LONGEST_MOVE + 2);
                self.word("(");
                self.depth += 1;
                self.needs_number = true;
                self.one_move(&line.position, node, false);
                let variation = Frame { position: line.position.clone(), node, variation: None };
                lines.extend([line, variation]);
            } else if let Some(node) = tree.first_child(line.node) {
                line.position.make(tree.value(line.node));
                self.one_move(&line.position, node, lines.is_empty());
                lines.push(Frame { node, variation: tree.next_sibling(node), ..line });
            } else if !lines.is_empty() {
                self.make_room(0);
                self.out.push(')');
                self.depth -= 1;
                if self.depth == 0 {
                    self.new_line();
                }
                self.needs_number = true;
            }
        }
    }

    fn one_move(&mut self, position: &Position, node: NodeId, in_main_line: bool) {
        self.comment(self.record.introduction(node));
        let is_red = position.side_to_move() == Color::Red;
        if is_red && in_main_line {
            self.end_line();
        }
        self.make_room(LONGEST_MOVE);
        self.word("");
        if std::mem::take(&mut self.needs_number) | is_red {
            let _ = write!(self.out, "{}{} ", position.move_number(), if is_red { "." } else { "..." });
        }
        let (mv, start) = (self.record.tree.value(node), self.out.len());
        if self.notation == Notation::Iccs {
            // The form that the xiangqi PGN standard gives, and the only one that older programs read.
            let _ = write!(self.out, "{}-{}", mv.from(), mv.to());
            self.out[start..].make_ascii_uppercase();
        } else {
            self.notation.write_legal(position, mv, &mut self.out);
        }
        for (index, &glyph) in self.record.glyphs(node).iter().enumerate() {
            match GLYPHS.get(usize::from(glyph).wrapping_sub(1)) {
                Some(marks) if index == 0 => self.out.push_str(marks),
                _ => self.word(&format!("${glyph}")),
            }
        }
        self.comment(self.record.comment(node));
    }

    fn comment(&mut self, text: &str) {
        if !text.is_empty() {
            // PGN has no escapes in comments. A brace would end one, and a tag at the margin would start a game.
            let text = wrapping::wrap(&text.replace('{', "｛").replace('}', "｝").replace("\n[", "\n ["));
            let first_line = text.lines().next().map_or(0, |first| first.chars().count());
            if self.depth > 0 {
                self.make_room(first_line + 2);
                self.word("{");
                self.out.push_str(&text.replace('\n', wrapping::COMMENT_SEAM));
                self.out.push('}');
                self.line_start = self.out.rfind('\n').map_or(0, |at| at + 1);
            } else {
                if first_line > WIDTH {
                    self.end_line();
                }
                self.word(&format!("{{{text}}}"));
            }
            self.needs_number = true;
        }
    }

    fn word(&mut self, word: &str) {
        self.make_room(word.len());
        match self.out.len() - self.line_start {
            _ if self.out.ends_with(['(', '\n']) => {}
            WIDTH.. if self.depth == 0 => self.new_line(),
            _ => self.out.push(' '),
        }
        self.out.push_str(word);
    }

    /// Takes a variation on to another line, if this one has no room for so many more characters.
    fn make_room(&mut self, characters: usize) {
        const END: &str = " ()";
        if self.depth > 0 && self.out[self.line_start..].chars().count() + 1 + characters + END.len() > LONGEST_LINE {
            self.out.push_str(END);
            self.new_line();
            self.out.push_str("()");
        }
    }

    fn end_line(&mut self) {
        if self.out.len() > self.line_start {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.line_start = self.out.len();
    }
}
