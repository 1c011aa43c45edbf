//! Writing a record as DhtmlXQ.

use std::collections::VecDeque;
use std::fmt::Write;

use super::armies;
use crate::board::Square;
use crate::records::folding::folded_tag;
use crate::records::text::dhtmlxq::{OTHER_TAGS, SIGNATURE};
use crate::records::{NodeId, Record, result};

/// Each tag that the format has a field for, and that field.
const FIELDS: [(&str, &str); 22] = [
    ("Title", "title"),
    ("Event", "event"),
    ("Category", "class"),
    ("Group", "group"),
    ("Round", "round"),
    ("Table", "table"),
    ("Date", "date"),
    ("Site", "place"),
    ("TimeRule", "timerule"),
    ("Red", "red"),
    ("RedTeam", "redteam"),
    ("RedElo", "redrating"),
    ("RedTime", "redtime"),
    ("Black", "black"),
    ("BlackTeam", "blackteam"),
    ("BlackElo", "blackrating"),
    ("BlackTime", "blacktime"),
    ("Opening", "open"),
    ("ECCO", "ecco"),
    ("Annotator", "remark"),
    ("Author", "author"),
    ("Termination", "endtype"),
];

impl Record {
    /// The record as DhtmlXQ, which Chinese forums and web pages show as a board.
    ///
    /// ```
    /// let record = hanxin::Record::from(&"startpos moves h2e2".parse::<hanxin::Game>()?);
    /// assert!(record.to_dhtmlxq().contains("[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]"));
    /// # Ok::<(), hanxin::LineError>(())
    /// ```
    pub fn to_dhtmlxq(&self) -> String {
        let (mut out, mut other_tags) = (String::from("[DhtmlXQ]\n"), Vec::new());
        for (name, value) in self.tags() {
            match FIELDS.iter().find(|&&(tag, _)| tag == name && !value.is_empty()) {
                Some((_, name)) => field(&mut out, name, value),
                None => other_tags.push(folded_tag(name, value)),
            }
        }
        other_tags.extend(self.folded_start());
        field(&mut out, "result", ["未知", "红胜", "黑胜", "和棋"][usize::from(result::number_of(self.result))]);
        field(
            &mut out,
            "binit",
            &String::from_iter(armies::squares(&self.start).map(|at| at.map_or("99".into(), digits))),
        );
        field(&mut out, "comment0", self.comment(NodeId::ROOT));
        self.write_lines(&mut out);
        field(&mut out, OTHER_TAGS, &other_tags.join("\n"));
        out + SIGNATURE + "\n[/DhtmlXQ]\n\n"
    }

    /// A line is numbered after the one that it branches from, and after its elder siblings.
    fn write_lines(&self, out: &mut String) {
        let (mut waiting, mut number) =
            (VecDeque::from_iter(self.tree.first_child(NodeId::ROOT).map(|first| (first, 0, 1))), 0);
        while let Some((first, parent, first_ply)) = waiting.pop_front() {
            let moves = self.tree.line(first).map(|node| self.tree.value(node));
            let name = if number == 0 { "movelist".to_owned() } else { format!("move_{parent}_{first_ply}_{number}") };
            field(out, &name, &String::from_iter(moves.flat_map(|mv| [mv.from(), mv.to()]).map(digits)));
            for (node, ply) in self.tree.line(first).zip(first_ply..) {
                let name = if number == 0 { format!("comment{ply}") } else { format!("comment{number}_{ply}") };
                field(out, &name, &self.folded_comment(node));
                let siblings = std::iter::successors(Some(node), |&node| self.tree.next_sibling(node)).skip(1);
                waiting.extend(
                    siblings.take_while(|_| number == 0 || node != first).map(|sibling| (sibling, number, ply)),
                );
            }
            number += 1;
        }
    }
}

fn digits(square: Square) -> String {
    format!("{}{}", square.file(), 9 - square.rank())
}

/// The format stands in web pages, so what could be taken for markup or for its own signs is escaped as in HTML.
fn field(out: &mut String, name: &str, value: &str) {
    let is_risky =
        value.contains(['<', '|']) || value.contains('&') && value.contains(';') || value.contains("DhtmlXQ");
    let value = match is_risky || value.contains("[Event \"") || value.contains("[Game \"") {
        true => value.replace('&', "&amp;").replace('<', "&lt;").replace('|', "&#124;").replace('[', "&#91;"),
        false => value.to_owned(),
    };
    if !value.is_empty() {
        let _ = writeln!(out, "[DhtmlXQ_{name}]{}[/DhtmlXQ_{name}]", value.replace('\n', "||"));
    }
}
