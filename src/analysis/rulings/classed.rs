//! A move of a cycle with its class, in words.

use serde::Serialize;

use super::words;
use crate::analysis::review::Language;
use crate::board::Color;
use crate::records::Notation;
use crate::rules::{Explained, Kind};

/// The fields are those of `hanxin judge --format jsonl`.
#[derive(Serialize)]
pub(crate) struct ClassedMove {
    number: u32,
    side: String,
    #[serde(rename = "move")]
    text: String,
    class: &'static str,
    glyph: char,
    victim: Option<String>,
    square: Option<String>,
    reason: String,
    threat: Vec<String>,
    /// The same on one line, for people.
    #[serde(skip)]
    pub(crate) sentence: String,
}

impl ClassedMove {
    pub(crate) fn new(explained: &Explained, language: Language, notation: Notation) -> ClassedMove {
        let Explained { position, passed, mv, kind, victim, line, .. } = explained;
        let (class, glyph) = match kind {
            Kind::Check => ("check", '将'),
            Kind::MateThreat => ("mate-threat", '杀'),
            Kind::Chase => ("chase", '捉'),
            Kind::Idle => ("idle", '闲'),
        };
        let (number, side, text) = (position.move_number(), position.side_to_move(), notation.write(position, *mv));
        // After a check the opponent cannot pass, so what is threatened cannot be played out.
        let threat = if *kind == Kind::Check { Vec::new() } else { notation.write_line(passed, line.iter().copied()) };
        let reason = words::ground_text(explained, &threat.join(" "), language);
        let name = if language == Language::English { format!("{glyph} {class}:") } else { format!("{glyph}：") };
        let (dots, gap) =
            (if side == Color::Red { "." } else { "..." }, if language == Language::English { " " } else { "" });
        let sentence = format!("{number}{dots} {text} {name}{gap}{reason}");
        let (victim, square) = victim.map(|(kind, square)| (kind.to_string(), square.to_string())).unzip();
        ClassedMove { number, side: side.to_string(), text, class, glyph, victim, square, reason, threat, sentence }
    }
}
