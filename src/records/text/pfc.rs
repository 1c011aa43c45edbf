//! PengFei's `.pfc`: XML in which each move is an `<n>` inside the move before it.

use quick_xml::events::{BytesStart, Event};

use super::fen;
use crate::records::draft::{Draft, Numbering, Written};
use crate::records::notation::MoveText;
use crate::records::{NodeId, ReadError, tags};

pub(super) fn opens(line: &str) -> bool {
    line.starts_with("<n ") && (line.contains("version=") || fen::find(line).is_some())
}

/// How many more elements a line opens than it closes.
pub(super) fn depth_change(line: &str) -> isize {
    let count = |text: &str| line.matches(text).count() as isize;
    count("<n ") + count("<n>") - count("</n>") - count("/>")
}

pub(super) fn parse(text: &str, line: usize) -> Result<Draft<'static>, ReadError> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut draft, mut path) = (Draft { numbering: Numbering::FromZero, ..Draft::new(line) }, Vec::new());
    loop {
        match reader.read_event().map_err(|cause| ReadError::new(line, format!("damaged XML: {cause}")))? {
            Event::Start(element) => {
                let node = match path.last() {
                    Some(&(parent, _)) => add_move(&mut draft, parent, &element),
                    None => read_root(&mut draft, &element)?,
                };
                draft.tree.add_comment(node, &attribute(&element, "c"));
                if let Some((_, main @ None)) = path.last_mut().filter(|_| attribute(&element, "default") == "true") {
                    *main = Some(node);
                }
                path.push((node, None));
            }
            Event::End(_) => {
                if let Some((parent, Some(main))) = path.pop() {
                    let others = draft.tree.children(parent).filter(|&child| child != main);
                    draft.tree.set_children(parent, &Vec::from_iter([main].into_iter().chain(others)));
                }
                if path.is_empty() {
                    return Ok(draft);
                }
            }
            Event::Eof => return Err(ReadError::new(line, "the PFC record breaks off")),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let value = element.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value).unwrap_or_default();
    quick_xml::escape::unescape(&value).map_or_else(|_| value.to_string(), String::from)
}

fn read_root(draft: &mut Draft, element: &BytesStart) -> Result<NodeId, ReadError> {
    (draft.setup, _) = fen::parse(&attribute(element, "m")).map_err(|cause| ReadError::new(draft.line, cause))?;
    draft.side_is_certain = false;
    draft.state_result(&attribute(element, "win"), draft.line);
    for found in element.attributes().flatten() {
        let name: &str = found.key.as_ref();
        if let Some(tag) = tags::standard_name(name) {
            draft.add_field(tag, &attribute(element, name));
        }
    }
    Ok(NodeId::ROOT)
}

fn add_move(draft: &mut Draft, parent: NodeId, element: &BytesStart) -> NodeId {
    let mv = attribute(element, "m").to_lowercase().parse().map_or(MoveText::Unreadable, MoveText::Exact);
    draft.tree.push(parent, Written { mv, text: "", line: draft.line })
}
