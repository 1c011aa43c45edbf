//! What the engine says, and how each dialect writes it.

use std::fmt::Write;

use super::dialect::Dialect;
use super::options;
use crate::board::{Move, Ranks};
use crate::search::{Bound, Info};

/// Clients look for these words anywhere in a line, so they must not turn up in a message.
const KEYWORDS: [&str; 8] = ["bestmove", "nps", "depth", "score", "pv", "uciok", "ucciok", "readyok"];
const LONGEST_MESSAGE: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Handshake {
        uses_book: bool,
    },
    ReadyOk,
    /// A line of play, and the chances of a win, a draw and a loss if they were asked for.
    Line(Info, Option<[u32; 3]>),
    BestMove(BestMove),
    PopHash(Option<Move>),
    Error(String),
    /// Lines for a person to read.
    Text(Vec<String>),
    Bye,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BestMove {
    pub(super) best: Option<Move>,
    pub(super) ponder: Option<Move>,
    pub(super) accepts_draw: bool,
}

impl Reply {
    pub(super) fn lines(self, dialect: Dialect, ranks: Ranks) -> Vec<String> {
        let is_ucci = dialect == Dialect::Ucci;
        let named = |name: &str, mv: Option<Move>| mv.map_or(String::new(), |mv| format!(" {name} {}", mv.text(ranks)));
        vec![match self {
            Reply::Handshake { uses_book } => {
                let identity =
                    [concat!("id name Hanxin ", env!("CARGO_PKG_VERSION")), "id author the Hanxin developers"];
                let end = if is_ucci { "ucciok" } else { "uciok" }.to_owned();
                return identity
                    .map(str::to_owned)
                    .into_iter()
                    .chain(options::advertisements(dialect, uses_book))
                    .chain([end])
                    .collect();
            }
            Reply::ReadyOk => "readyok".to_owned(),
            Reply::Line(info, wdl) => info_line(&info, wdl, dialect, ranks),
            Reply::BestMove(BestMove { best: None, .. }) => {
                if is_ucci { "nobestmove" } else { "bestmove (none)" }.to_owned()
            }
            Reply::BestMove(BestMove { best: Some(best), ponder, accepts_draw }) => {
                let draw = if accepts_draw && is_ucci { " draw" } else { "" };
                format!("bestmove {}{}{draw}", best.text(ranks), named("ponder", ponder))
            }
            Reply::PopHash(best) => format!("pophash{}", named("bestmove", best)),
            Reply::Error(cause) => {
                // UCCI programs show a `message` to the user, and keep a `string` to themselves.
                let kinds = if is_ucci { &["string", "message"][..] } else { &["string"] };
                return kinds.iter().map(|kind| format!("info {kind} error: {}", harmless(&cause))).collect();
            }
            Reply::Text(lines) => return lines,
            Reply::Bye if is_ucci => "bye".to_owned(),
            Reply::Bye => return Vec::new(),
        }]
    }
}

fn info_line(info: &Info, wdl: Option<[u32; 3]>, dialect: Dialect, ranks: Ranks) -> String {
    let score = if dialect == Dialect::Uci { info.score.to_string() } else { info.score.number().to_string() };
    if info.pv.is_empty() {
        return format!("info depth 0 score {score}");
    }
    let mut line =
        format!("info depth {} seldepth {} multipv {} score {score}", info.depth, info.selective_depth, info.multipv);
    if dialect == Dialect::Uci {
        line += match info.bound {
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
            Bound::Exact => "",
        };
        line.extend(wdl.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")));
    }
    let (nodes, speed, time) = (info.nodes, info.nodes_per_second(), info.time.as_millis());
    let _ = write!(
        line,
        " nodes {nodes} nps {speed} hashfull {} tbhits {} time {time} pv",
        info.hash_full, info.tablebase_hits
    );
    line.extend(info.pv.iter().map(|mv| format!(" {}", mv.text(ranks))));
    line
}

/// A message as one short line of ASCII that no client can mistake for anything else.
fn harmless(message: &str) -> String {
    let mut text = String::new();
    for character in message.chars() {
        match character {
            _ if text.len() > LONGEST_MESSAGE => break,
            ' '..='~' => text.push(character),
            _ => text.extend(character.escape_unicode()),
        }
    }
    KEYWORDS.into_iter().fold(text, |text, word| text.replace(word, &word.to_ascii_uppercase()))
}
