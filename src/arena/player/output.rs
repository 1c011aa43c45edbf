//! An engine's output, in either protocol, cut down to what a referee needs.

use std::collections::{BTreeMap, VecDeque};

use super::score::Score;
use crate::board::excerpt;

/// The last word of a search on its best line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u32>,
}

/// The end of a search. Moves are still text, since their ranks depend on the engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct BestMove {
    pub(super) best: Option<String>,
    pub(super) ponder: Option<String>,
    pub(super) draw: bool,
    pub(super) resign: bool,
    pub(super) assessment: Assessment,
    /// By their `multipv`.
    pub(super) lines: BTreeMap<u8, Line>,
}

/// The last `info` that gave one of the best moves a score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) assessment: Assessment,
    pub(super) nodes: Option<u64>,
    pub(super) wdl: Option<[u32; 3]>,
    /// With spaces between the moves.
    pub(super) pv: String,
    is_bound: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Name(String),
    Option(String),
    /// `uciok` or `ucciok`.
    Greeted,
    Ready,
    BestMove(BestMove),
    /// An error about a FEN. That is no part of either protocol, but it saves waiting for a move that will not come.
    Refusal(String),
}

/// Keeps the `info` lines of a search until its answer comes, so that they wake nobody.
#[derive(Default)]
pub(crate) struct Listener {
    assessment: Assessment,
    /// The depth that it is searching, which some engines give on a line before the score's.
    depth: Option<u32>,
    /// What it has said for people since its last move.
    remarks: VecDeque<String>,
    lines: BTreeMap<u8, Line>,
}

impl Listener {
    /// An engine that gives up often says why, and then takes a few lines to take its leave.
    pub(super) fn last_words(self) -> String {
        Vec::from(self.remarks).join(" ")
    }

    fn remember<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        const LINES: usize = 5;
        if self.remarks.len() == LINES {
            self.remarks.pop_front();
        }
        self.remarks.push_back(printable(words));
    }

    pub(super) fn hear(&mut self, line: &str) -> Option<Message> {
        let mut words = line.trim_start_matches('\u{feff}').split_whitespace().peekable();
        match words.next()? {
            "info" => {
                self.note(words);
                None
            }
            "id" if words.next() == Some("name") => Some(Message::Name(printable(words))),
            "option" => {
                words.next_if_eq(&"name");
                Some(Message::Option(printable(words.take_while(|&word| word != "type"))))
            }
            "uciok" | "ucciok" => Some(Message::Greeted),
            "readyok" => {
                (self.assessment, self.depth, self.lines) = Default::default();
                Some(Message::Ready)
            }
            "bestmove" | "nobestmove" => {
                let Listener { assessment, lines, .. } = std::mem::take(self);
                let mut answer = BestMove { assessment, lines, ..BestMove::default() };
                let text = |word: &str| excerpt(&printable([word].into_iter()));
                while let Some(word) = words.next() {
                    match word {
                        "draw" => answer.draw = true,
                        "resign" => answer.resign = true,
                        "ponder" => answer.ponder = words.next().map(text),
                        "(none)" | "0000" => {}
                        _ => answer.best = answer.best.or_else(|| Some(text(word))),
                    }
                }
                Some(Message::BestMove(answer))
            }
            _ if is_error(line) => {
                self.remember(line.split_whitespace());
                refusal(line)
            }
            _ => None,
        }
    }

    fn note<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        fn number<T: std::str::FromStr>(word: Option<&str>) -> Option<T> {
            word?.parse().ok()
        }
        let (mut words, mut line, mut place) = (words.peekable(), Line::default(), 1);
        while let Some(word) = words.next() {
            match word {
                "string" | "message" => self.remember(&mut words),
                "lowerbound" | "upperbound" => line.is_bound = true,
                "multipv" => place = number(words.next()).unwrap_or(0),
                "depth" => line.assessment.depth = number(words.next()),
                "nodes" => line.nodes = number(words.next()),
                "wdl" => line.wdl = (|| Some([number(words.next())?, number(words.next())?, number(words.next())?]))(),
                "score" => {
                    line.assessment.score = match words.next() {
                        Some("mate") => number(words.next()).map(Score::Mate),
                        Some("cp") => number(words.next()).map(Score::Centipawns),
                        bare => number(bare).map(Score::Centipawns),
                    };
                }
                "pv" => {
                    while let Some(mv) = words.next_if(|word| word.ends_with(|c: char| c.is_ascii_digit())) {
                        line.pv.extend([mv, " "]);
                    }
                }
                _ => {}
            }
        }
        line.assessment.depth = line.assessment.depth.or(self.depth);
        // A number at depth 0 comes of no search: it is ElephantEye's weight for a book move.
        let score = line.assessment.score.filter(|_| line.assessment.depth != Some(0));
        if place == 1 {
            self.depth = line.assessment.depth;
            // A depth without a score is one that has only begun.
            if score.is_some() && !line.is_bound || self.assessment.score.is_none() {
                self.assessment = Assessment { score: score.filter(|_| !line.is_bound), depth: self.depth };
            }
        }
        // A bound is better than nothing for a move that has only just come to the top.
        let has_same_move = |old: &Line| old.pv.split(' ').next() == line.pv.split(' ').next();
        if score.is_some() && place > 0 && !(line.is_bound && self.lines.get(&place).is_some_and(has_same_move)) {
            self.lines.insert(place, line);
        }
    }

    #[cfg(fuzzing)]
    pub(crate) fn fuzz(text: &str) {
        let mut listener = Listener::default();
        for line in text.lines() {
            if let Some(Message::BestMove(answer)) = listener.hear(line) {
                let _ = answer.assessment.score.map(|score| score.with_mates(&[u32::MAX, 1]).scaled(9.9).to_string());
            }
        }
    }
}

fn is_error(line: &str) -> bool {
    line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("error"))
}

pub(super) fn refusal(line: &str) -> Option<Message> {
    (is_error(line) && line.to_ascii_lowercase().contains("fen"))
        .then(|| Message::Refusal(printable(line.split_whitespace())))
}

/// An engine's words, made short and safe to show on a terminal.
pub(super) fn printable<'a>(words: impl Iterator<Item = &'a str>) -> String {
    const LONGEST: usize = 300;
    let text = words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    text.filter(|letter| !letter.is_control()).take(LONGEST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last(lines: &str) -> Option<Message> {
        let mut listener = Listener::default();
        lines.lines().filter_map(|line| listener.hear(line)).last()
    }

    fn answer(lines: &str) -> BestMove {
        match last(lines) {
            Some(Message::BestMove(answer)) => answer,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn an_answer_carries_the_last_score_of_the_best_line() {
        for (lines, score, depth) in [
            ("info depth 3 score cp 5 pv a0a1\ninfo depth 4 currmove b0c2", Some(Score::Centipawns(5)), Some(3)),
            ("info depth 2 multipv 1 score mate -3\ninfo depth 2 multipv 2 score cp 1", Some(Score::Mate(-3)), Some(2)),
            ("info depth 7\ninfo score -12 pv a0a1", Some(Score::Centipawns(-12)), Some(7)),
            ("info string depth 9 score cp 9\ninfo score cp 99999999999 depth", None, None),
            ("info depth 3 score cp 5\nbestmove a0a1", None, None),
            ("info depth 3 score cp 5\ninfo depth 4 score cp 900 lowerbound", Some(Score::Centipawns(5)), Some(3)),
            ("info depth 4 score upperbound cp -900\ninfo depth 4 score mate -2 upperbound", None, Some(4)),
            ("info depth 0 score 2117 pv h2e2", None, Some(0)),
            ("info depth 1 score 3\ninfo depth 2\ninfo score 4", Some(Score::Centipawns(4)), Some(2)),
        ] {
            assert_eq!(answer(&format!("{lines}\nbestmove a0a1")).assessment, Assessment { score, depth }, "{lines}");
        }
    }

    #[test]
    fn answers_are_read_in_both_protocols() {
        let full = answer("bestmove h2e2 ponder h9g7 draw\r");
        assert_eq!((full.best.as_deref(), full.ponder.as_deref(), full.draw), (Some("h2e2"), Some("h9g7"), true));
        assert!(answer("bestmove h2e2 resign").resign && answer("bestmove resign").resign);
        for line in ["nobestmove", "bestmove (none)", "bestmove 0000", "bestmove"] {
            assert_eq!(answer(line), BestMove::default());
        }
    }

    #[test]
    fn names_lose_their_control_characters() {
        assert_eq!(last("\u{feff}id name A\x1b[2J  1"), Some(Message::Name("A[2J 1".into())));
        assert_eq!(last("option name Clear Hash type button"), Some(Message::Option("Clear Hash".into())));
        assert_eq!(last("option hashsize type spin"), Some(Message::Option("hashsize".into())));
    }

    #[test]
    fn the_last_remarks_since_a_move_are_kept() {
        let mut listener = Listener::default();
        let lines = "info string old\nbestmove a0a1\ninfo string no net\ninfo depth 1\nERROR: \x1b.\ninfo message bye";
        lines.lines().for_each(|line| drop(listener.hear(line)));
        assert_eq!(listener.last_words(), "no net ERROR: . bye");
    }
}
