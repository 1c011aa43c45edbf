//! DhtmlXQ, the `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields of web pages and forum posts.

use std::collections::{BTreeMap, HashMap};

use crate::board::Square;
use crate::records::draft::{Draft, Written, square_from_top};
use crate::records::{NodeId, ReadError, tags};

pub(super) const PREFIX: &str = "[DhtmlXQ";
/// Hanxin's field for the tags that the format has none for.
pub(in crate::records) const OTHER_TAGS: &str = "pgntags";
pub(in crate::records) const SIGNATURE: &str = "[DhtmlXQ_generator]Hanxin[/DhtmlXQ_generator]";
const FIELD: &str = "[DhtmlXQ_";

pub(super) fn opens(line: &str) -> bool {
    line.starts_with("[DhtmlXQ]") || line.starts_with("[DhtmlXQHTML]")
}

pub(super) fn closes(line: &str) -> bool {
    line.contains("[/DhtmlXQ]") || line.contains("[/DhtmlXQHTML]")
}

struct Field<'a> {
    name: &'a str,
    value: &'a str,
    line: usize,
}

/// The fields that have a value. Closing tags are often wrong, so a value ends at the next tag of any kind.
fn fields(text: &str, mut line: usize) -> impl Iterator<Item = Field<'_>> {
    text.split(FIELD).enumerate().filter_map(move |(index, part)| {
        let start = line;
        line += part.matches('\n').count();
        let (name, rest) = part.split_once(']').filter(|_| index > 0)?;
        let value = rest.split("[/DhtmlXQ").next()?.trim();
        (!value.is_empty()).then_some(Field { name, value, line: start })
    })
}

/// A line of moves, which replaces ply `ply` of line `parent`.
struct Branch<'a> {
    parent: usize,
    ply: usize,
    field: Field<'a>,
}

/// The game, or `None` if the text only mentions the format.
pub(super) fn parse(text: &str, line: usize) -> Result<Option<Draft<'static>>, ReadError> {
    let mut draft = Draft { side_is_certain: false, ..Draft::new(line) };
    let (mut branches, mut comments, mut is_game) = (BTreeMap::new(), Vec::new(), false);
    let mut other_tags = None;
    for field in fields(text, line) {
        match (field.name, numbers(field.name, "move_").as_deref(), numbers(field.name, "comment").as_deref()) {
            ("binit", ..) => place_pieces(&mut draft, &field)?,
            ("movelist", ..) => drop(branches.insert(0, Branch { parent: 0, ply: 1, field })),
            (_, Some(&[parent, ply, number]), _) => drop(branches.insert(number, Branch { parent, ply, field })),
            (.., Some(&[ply])) => comments.push((0, ply, field.value)),
            (.., Some(&[number, ply])) => comments.push((number, ply, field.value)),
            ("result", ..) => draft.state_result(field.value, field.line),
            (OTHER_TAGS, ..) => drop(other_tags.insert(comment_text(field.value))),
            (name, ..) => match tags::standard_name(name) {
                Some(tag) => draft.add_field(tag, &plain_text(field.value)),
                None => continue,
            },
        }
        is_game = true;
    }
    if is_game && !closes(text) && !text.rsplit(FIELD).next().is_some_and(|last| last.contains("[/")) {
        return Err(ReadError::new(line, "the DhtmlXQ record breaks off inside a field"));
    }
    // The node that each line reaches at each ply, counting from the node that it branches from.
    let mut nodes = HashMap::from([((0, 0), NodeId::ROOT)]);
    for (number, Branch { parent, ply, field }) in branches {
        let Some(mut node) = ply.checked_sub(1).and_then(|before| nodes.get(&(parent, before)).copied()) else {
            draft.add_flaw(ReadError::new(field.line, format!("{} branches from a move that is missing", field.name)));
            continue;
        };
        nodes.insert((number, ply - 1), node);
        for (digits, ply) in move_digits(field.value).chunks(4).zip(ply..) {
            let (from, to) = digits.split_at(digits.len().min(2));
            let written = Written {
                text: if to.len() < 2 { "the last digits" } else { "" },
                ..Written::between(square(from), square(to), field.line)
            };
            node = draft.tree.push(node, written);
            nodes.insert((number, ply), node);
        }
    }
    for (number, ply, text) in comments {
        let node = nodes.get(&(number, ply)).copied().unwrap_or(NodeId::ROOT);
        draft.tree.add_comment(node, &comment_text(text));
    }
    other_tags.iter().flat_map(|tags| tags.lines()).for_each(|tag| draft.unfold_tag(tag));
    if text.contains(SIGNATURE) {
        draft.unfold_marks();
    }
    Ok(is_game.then_some(draft))
}

/// The numbers in a name such as `move_0_9_1`.
fn numbers(name: &str, prefix: &str) -> Option<Vec<usize>> {
    name.strip_prefix(prefix)?.split('_').map(|number| number.parse::<u32>().ok().map(|n| n as usize)).collect()
}

/// A move list without the spaces and line breaks that forums put in long words.
fn move_digits(value: &str) -> Vec<u8> {
    plain_text(value).bytes().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// A square written as two digits, which CBF has too.
pub(super) fn square(digits: &[u8]) -> Option<Square> {
    match *digits {
        [column, row] => square_from_top(column.wrapping_sub(b'0'), row.wrapping_sub(b'0')),
        _ => None,
    }
}

fn place_pieces(draft: &mut Draft, field: &Field) -> Result<(), ReadError> {
    let digits = move_digits(field.value);
    if digits.len() != 64 || !digits.iter().all(u8::is_ascii_digit) {
        return Err(ReadError::new(field.line, "binit is not 64 digits"));
    }
    draft.setup_line = field.line;
    draft.place_armies(digits.chunks(2).map(square))
}

fn comment_text(value: &str) -> String {
    plain_text(&value.replace("||", "\n"))
}

/// A value without the HTML that a page adds to it.
fn plain_text(value: &str) -> String {
    let value = ["<br>", "<br/>", "<br />", "<BR>"].iter().fold(value.to_owned(), |text, tag| text.replace(tag, "\n"));
    let value = value.replace("&nbsp;", " ");
    quick_xml::escape::unescape(&value).map_or_else(|_| value.clone(), String::from)
}
