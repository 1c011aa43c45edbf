//! A record as the bytes of a file, with what that cannot hold.

use super::xqf::Xqf;
use crate::records::{Encoding, Notation, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameFormat {
    Pgn,
    Xqf,
    DhtmlXq,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) notation: Notation,
    pub(crate) encoding: Encoding,
}

#[derive(Default)]
pub(crate) struct Written {
    pub(crate) bytes: Vec<u8>,
    /// What was lost.
    pub(crate) loss: Option<String>,
    /// What is kept, but not as other programs would look for it.
    pub(crate) caveats: Vec<String>,
}

impl Style {
    /// What a file of text starts with.
    pub(crate) fn preamble(self) -> Vec<u8> {
        if self.encoding.is_utf16() { self.encoding.encode("\u{feff}").0 } else { Vec::new() }
    }

    pub(crate) fn text(self, text: &str) -> Written {
        let (bytes, missing) = self.encoding.encode(text);
        Written { bytes, loss: self.loss(missing), caveats: Vec::new() }
    }

    fn loss(self, missing: Option<char>) -> Option<String> {
        missing.map(|missing| format!("{} has no '{missing}', so ? stands for it", self.encoding.codec().name()))
    }

    pub(crate) fn game(self, record: &Record, format: GameFormat) -> Written {
        let mut written = match format {
            GameFormat::Pgn if self.encoding == Encoding::Latin1 => {
                return self.text(&record.to_pgn(self.notation).replace('\u{fe59}', "<").replace('\u{fe5a}', ">"));
            }
            GameFormat::Pgn => return self.text(&record.to_pgn(self.notation)),
            // Big5 has no simplified characters.
            GameFormat::DhtmlXq if self.encoding == Encoding::Big5 => self.text(
                &record.to_dhtmlxq().replace("_result]红胜", "_result]紅勝").replace("_result]黑胜", "_result]黑勝"),
            ),
            GameFormat::DhtmlXq => self.text(&record.to_dhtmlxq()),
            GameFormat::Xqf => {
                let Xqf { bytes, missing, folded } = Xqf::new(record, self.encoding);
                let caveat =
                    |name| format!("XQF has no field that holds the tag {name}, so it stands in the opening comment");
                Written { bytes, loss: self.loss(missing), caveats: folded.into_iter().map(caveat).collect() }
            }
        };
        let name = if format == GameFormat::Xqf { "XQF" } else { "DhtmlXQ" };
        if record.tree.all_notes().any(|notes| !notes.glyphs.is_empty()) {
            written.caveats.push(format!("{name} has no marks such as ?!, so they stand in the comments"));
        }
        if record.tree.all_notes().any(|notes| !notes.introduction.is_empty()) {
            written.caveats.push(format!("{name} has no comment ahead of a variation, so that follows its first move"));
        }
        written
    }
}
