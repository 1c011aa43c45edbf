//! The `go` command.

use std::time::Duration;

use crate::board::{Color, Move, Ranks, excerpt};
use crate::search::{Clock, Limits};

/// What a `go` that could not be understood searches to, since its sender waits for a move.
const FALLBACK_DEPTH: f64 = 8.0;

/// Numbers are kept as they were sent: they may be negative, huge or fractional.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Go {
    pub(super) ponder: bool,
    pub(super) offers_draw: bool,
    infinite: bool,
    depth: Option<f64>,
    nodes: Option<f64>,
    mate: Option<f64>,
    move_time: Option<f64>,
    /// UCI's, in milliseconds, by colour.
    times: [Option<f64>; 2],
    increments: [Option<f64>; 2],
    /// UCCI's, in seconds or milliseconds.
    own_time: Option<f64>,
    own_increment: Option<f64>,
    other_time: Option<f64>,
    moves_to_go: Option<f64>,
    search_moves: Vec<String>,
    /// The first thing that was wrong with it.
    pub(super) complaint: Option<String>,
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

fn is_move(word: &str) -> bool {
    Move::parse(word, Ranks::FromZero).is_ok() || Move::parse(word, Ranks::FromOne).is_ok()
}

impl Go {
    pub(super) fn refused(cause: String) -> Go {
        Go { complaint: Some(cause), depth: Some(FALLBACK_DEPTH), ..Go::default() }
    }

    pub(super) fn parse(text: &str) -> Go {
        let text = text.to_ascii_lowercase();
        let (mut go, mut words) = (Go::default(), text.split_whitespace().peekable());
        let mut ignored = None;
        while let Some(word) = words.next() {
            let field = match word {
                "depth" if words.peek() == Some(&"infinite") => continue,
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "mate" => &mut go.mate,
                "movetime" => &mut go.move_time,
                "wtime" | "rtime" => &mut go.times[0],
                "btime" => &mut go.times[1],
                "winc" | "rinc" => &mut go.increments[0],
                "binc" => &mut go.increments[1],
                "time" => &mut go.own_time,
                "increment" => &mut go.own_increment,
                "movestogo" => &mut go.moves_to_go,
                "opptime" => &mut go.other_time,
                "oppincrement" | "oppmovestogo" => &mut ignored,
                _ => {
                    match word {
                        "ponder" => go.ponder = true,
                        "draw" => go.offers_draw = true,
                        "infinite" => go.infinite = true,
                        "searchmoves" => go
                            .search_moves
                            .extend(std::iter::from_fn(|| words.next_if(|word| is_move(word))).map(str::to_owned)),
                        _ => drop(go.complaint.get_or_insert_with(|| format!("go: unknown word '{}'", excerpt(word)))),
                    }
                    continue;
                }
            };
            let is_number = |word: &&str| word.parse::<f64>().is_ok_and(|number| !number.is_nan());
            *field = words.next_if(is_number).and_then(|word| word.parse().ok());
            if field.is_none() {
                go.complaint.get_or_insert_with(|| "go: a limit lacks its number".to_owned());
            }
        }
        if go.complaint.is_some() && !go.infinite && !go.has_limit() {
            go.depth = Some(FALLBACK_DEPTH);
        }
        go
    }

    fn has_limit(&self) -> bool {
        [self.depth, self.nodes, self.mate, self.move_time, self.own_time]
            .iter()
            .chain(&self.times)
            .any(Option::is_some)
    }

    /// Whether the answer waits for `stop`.
    pub(super) fn is_infinite(&self) -> bool {
        self.infinite || !(self.has_limit() || self.ponder)
    }

    /// Whether it will end with no further command.
    pub(super) fn is_bounded(&self) -> bool {
        self.has_limit() && !self.infinite
    }

    /// UCCI's way to ask for the static score.
    pub(super) fn is_depth_zero(&self) -> bool {
        self.depth == Some(0.0)
    }

    pub(super) fn limits(&self, side: Color, ranks: Ranks, in_seconds: bool) -> Limits {
        let unit = if in_seconds { 1000.0 } else { 1.0 };
        let own = side as usize;
        let time = self.own_time.map(|time| time * unit).or(self.times[own]).or(self.times[1 - own]);
        let increment = self.own_increment.map(|increment| increment * unit).or(self.increments[own]);
        // Some clients send zero clocks along with the limit that they mean.
        let is_set = |limit: &Option<f64>| limit.is_some_and(|limit| limit > 0.0);
        // A flag that is about to fall looks the same, but for the other clock or an increment.
        let is_running = self.times.iter().chain(&self.increments).chain([&self.other_time, &increment]).any(is_set);
        let has_other_limit = is_set(&self.move_time)
            || self.infinite
            || !is_running && [self.depth, self.nodes, self.mate].iter().any(is_set);
        let clock = time.filter(|&time| time != 0.0 || !has_other_limit).map(|time| Clock {
            moves_to_go: self.moves_to_go.map(|moves| moves as u32),
            ..Clock::new(duration(time), duration(increment.unwrap_or(0.0)))
        });
        Limits {
            depth: self.depth.map(|depth| depth as u32),
            nodes: self.nodes.map(|nodes| nodes as u64),
            mate: self.mate.map(|moves| (moves as u32).max(1)),
            move_time: self.move_time.map(duration),
            clock,
            only: self.search_moves.iter().filter_map(|word| Move::parse(word, ranks).ok()).collect(),
            ..Limits::default()
        }
    }
}
