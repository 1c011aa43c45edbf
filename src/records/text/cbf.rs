//! CBF, CCBridge's XML.

use quick_xml::events::{BytesStart, Event};

use super::{dhtmlxq, fen};
use crate::records::draft::{Draft, Written};
use crate::records::{NodeId, ReadError, tags};

pub(super) const OPENER: &str = "<ChineseChessRecord";
pub(super) const CLOSER: &str = "</ChineseChessRecord>";

pub(super) fn parse(text: &str, first_line: usize) -> Result<Draft<'static>, ReadError> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser =
        Parser { draft: Draft::new(first_line), node: Some(NodeId::ROOT), is_last: false, line: first_line };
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
    /// The last move, or `None` past the end of the main line.
    node: Option<NodeId>,
    is_last: bool,
    line: usize,
}

impl Parser {
    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(self.line, cause)
    }

    fn add_move(&mut self, element: &BytesStart) {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value);
        let Some(node) = self.node else { return };
        if std::mem::replace(&mut self.is_last, attribute("end").is_some_and(|end| end == "1")) {
            self.node = None;
            return self.draft.add_flaw(self.error("variations in CBF are not read; save the game as CBR or PGN"));
        }
        let value = attribute("value").unwrap_or_default();
        if value != "00-00" {
            let (from, to) = value.split_once('-').unwrap_or_default();
            let written = Written::between(dhtmlxq::square(from.as_bytes()), dhtmlxq::square(to.as_bytes()), self.line);
            self.node = Some(self.draft.tree.push(node, written));
        }
    }

    fn element(&mut self, name: &str, content: &str) -> Result<(), ReadError> {
        match (name, self.node) {
            _ if content.is_empty() => {}
            ("Move", Some(node)) => self.draft.tree.add_comment(node, content),
            ("FEN", _) => {
                (self.draft.setup, _) = fen::parse(content).map_err(|cause| self.error(cause))?;
                (self.draft.setup_line, self.draft.side_is_certain) = (self.line, false);
            }
            ("RecordResult", _) => self.draft.result = content.parse().ok().and_then(tags::numbered_result),
            _ => tags::standard_name(name).into_iter().for_each(|tag| self.draft.add_field(tag, content)),
        }
        Ok(())
    }
}
