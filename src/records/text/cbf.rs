//! CBF, CCBridge's XML.

use quick_xml::events::{BytesStart, Event};

use super::{dhtmlxq, fen};
use crate::records::draft::{Draft, Written};
use crate::records::preorder::{Links, Preorder};
use crate::records::{NodeId, ReadError, result, tags};

pub(super) const OPENER: &str = "<ChineseChessRecord";
pub(super) const CLOSER: &str = "</ChineseChessRecord>";

pub(super) fn parse(text: &str, first_line: usize) -> Result<Draft<'static>, ReadError> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser =
        Parser { draft: Draft::new(first_line), preorder: Preorder::new(true), node: NodeId::ROOT, line: first_line };
    let (mut content, mut offset) = (String::new(), 0);
    loop {
        let event = reader.read_event();
        let reached = (reader.buffer_position() as usize).clamp(offset, text.len());
        parser.line += memchr::memchr_iter(b'\n', &text.as_bytes()[offset..reached]).count();
        offset = reached;
        match event.map_err(|cause| parser.error(format_args!("damaged XML: {cause}")))? {
            Event::Start(element) => {
                content.clear();
                if element.name().as_ref() == "Move" {
                    parser.add_move(&element);
                }
            }
            Event::Text(part) => content.push_str(&part),
            Event::CData(part) => content.push_str(&part),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                content.push_str(&quick_xml::escape::unescape(&entity).unwrap_or(entity.as_str().into()));
            }
            Event::End(element) if element.name().as_ref() == &OPENER[1..] => return Ok(parser.draft),
            Event::End(element) => parser.element(element.name().as_ref(), std::mem::take(&mut content).trim())?,
            Event::Eof => return Err(parser.error("the CBF record breaks off")),
            _ => {}
        }
    }
}

struct Parser {
    draft: Draft<'static>,
    preorder: Preorder,
    /// The last move.
    node: NodeId,
    line: usize,
}

impl Parser {
    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(self.line, cause)
    }

    fn add_move(&mut self, element: &BytesStart) {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value);
        let is_set = |name: &str| attribute(name).is_some_and(|flag| flag == "1");
        let value = attribute("value").unwrap_or_default();
        // The root is written as a move that goes nowhere.
        if value == "00-00" && self.node == NodeId::ROOT {
            return;
        }
        let (from, to) = value.split_once('-').unwrap_or_default();
        let written = Written::between(dhtmlxq::square(from.as_bytes()), dhtmlxq::square(to.as_bytes()), self.line);
        let links = Links { has_child: !is_set("end"), has_sibling: is_set("branch") };
        match self.preorder.add(&mut self.draft, written, links) {
            Some(node) => self.node = node,
            None => self.draft.add_flaw(self.error("this move comes after the end of every line")),
        }
    }

    fn element(&mut self, name: &str, content: &str) -> Result<(), ReadError> {
        match name {
            _ if content.is_empty() => {}
            "Move" => self.draft.tree.add_comment(self.node, content),
            "FEN" => {
                (self.draft.setup, _) = fen::parse(content).map_err(|cause| self.error(cause))?;
                (self.draft.setup_line, self.draft.side_is_certain) = (self.line, false);
            }
            "RecordResult" => self.draft.result = content.parse().ok().and_then(result::numbered),
            _ => tags::standard_name(name).into_iter().for_each(|tag| self.draft.add_field(tag, content)),
        }
        Ok(())
    }
}
