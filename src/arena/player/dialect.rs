//! How one engine wants to be spoken to, and the commands written that way.

use std::fmt::{self, Write};
use std::time::Duration;

use super::named::Named;
use crate::arena::limits::{Clock, Limits};
use crate::board::{Color, Move, Position, Ranks};
use crate::rules::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Uci,
    Ucci,
}

/// The letters for horses and elephants in a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Letters {
    Nb,
    He,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeUnit {
    Milliseconds,
    Seconds,
}

impl Protocol {
    /// An empty value presses a button.
    pub(super) fn set_option(self, name: &str, value: &str) -> String {
        match (self, value) {
            (Protocol::Uci, "") => format!("setoption name {name}"),
            (Protocol::Uci, _) => format!("setoption name {name} value {value}"),
            (Protocol::Ucci, _) => format!("setoption {} {value}", name.replace(' ', "_")).trim_end().to_owned(),
        }
    }
}

impl Letters {
    pub(super) fn fen(self, position: &Position) -> String {
        let fen = position.to_string();
        match (self, fen.split_once(' ')) {
            (Letters::He, Some((board, rest))) => {
                let board = board.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
                format!("{board} {rest}")
            }
            _ => fen,
        }
    }
}

/// What a search is told besides the position.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) side: Color,
    /// By colour.
    pub(crate) clocks: [Option<Clock>; 2],
    pub(crate) draw_offered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(super) protocol: Protocol,
    pub(super) ranks: Ranks,
    pub(super) letters: Letters,
    pub(super) time_unit: TimeUnit,
}

impl Dialect {
    /// The position after the last capture and the moves since, as UCCI asks. No rule looks further back.
    pub(super) fn position(self, game: &Game) -> String {
        let (mut position, mut moves) = (game.start().clone(), game.moves());
        let settled = moves.len().saturating_sub(game.position().halfmove_clock() as usize);
        for mv in moves.by_ref().take(settled) {
            position.make(mv);
        }
        let keyword = if moves.len() > 0 { " moves" } else { "" };
        let command = format!("position fen {}{keyword}", self.letters.fen(&position));
        moves.fold(command, |command, mv| command + " " + &mv.text(self.ranks))
    }

    /// The position as if nothing had led to it.
    pub(super) fn bare_position(self, position: &Position) -> String {
        let fen = self.letters.fen(position);
        let board_and_side = fen.split_once(" - ").map_or(fen.as_str(), |(start, _)| start);
        format!("position fen {board_and_side} - - 0 {}", position.move_number())
    }

    pub(super) fn go(self, limits: Limits, turn: Turn, ponder: bool) -> String {
        let mut command = String::from(if ponder { "go ponder" } else { "go" }) + self.draw_offer(turn);
        let mut add = |word: &str, value: Option<u128>| {
            if let Some(value) = value {
                let _ = write!(command, " {word} {value}");
            }
        };
        // Some engines take a time of zero for no limit.
        let time = |time: Duration| Some(self.in_unit(time).max(1));
        let movetime = limits.movetime.map(|movetime| Duration::from_millis(movetime.into()));
        if let Some(own) = turn.clocks[turn.side as usize] {
            let other = turn.clocks[!turn.side as usize].unwrap_or(own);
            let increment = |clock: Clock| Some(self.in_unit(clock.increment()));
            if self.protocol == Protocol::Uci {
                let [red, black] = if turn.side == Color::Red { [own, other] } else { [other, own] };
                add("wtime", time(red.left));
                add("btime", time(black.left));
                add("winc", increment(red));
                add("binc", increment(black));
                add("movestogo", own.moves_to_go.map(u128::from));
            } else {
                for (prefix, clock) in [("", own), ("opp", other)] {
                    add(&format!("{prefix}time"), time(clock.left));
                    add(&format!("{prefix}movestogo"), clock.moves_to_go.map(u128::from));
                    let wanted = clock.moves_to_go.is_none() || !clock.increment().is_zero();
                    add(&format!("{prefix}increment"), increment(clock).filter(|_| wanted));
                }
            }
        } else if let (Protocol::Ucci, Some(movetime)) = (self.protocol, movetime) {
            // UCCI has no `movetime`, though many of its engines know the word.
            add("time", time(movetime));
            add("movestogo", Some(1));
        }
        add("movetime", movetime.and_then(time));
        add("depth", limits.depth.map(u128::from));
        add("nodes", limits.nodes.map(u128::from));
        command
    }

    pub(super) fn ponder_hit(self, turn: Turn) -> String {
        format!("ponderhit{}", self.draw_offer(turn))
    }

    pub(super) fn read_move(self, text: &str) -> Option<Move> {
        Move::parse(text, self.ranks).ok()
    }

    fn draw_offer(self, turn: Turn) -> &'static str {
        if turn.draw_offered && self.protocol == Protocol::Ucci { " draw" } else { "" }
    }

    fn in_unit(self, time: Duration) -> u128 {
        match self.time_unit {
            TimeUnit::Milliseconds => time.as_millis(),
            TimeUnit::Seconds => time.as_secs().into(),
        }
    }
}

/// As it is written in an engine's settings.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (protocol, ranks, letters) = (self.protocol.name(), self.ranks.name(), self.letters.name());
        write!(f, "proto={protocol},ranks={ranks},letters={letters},time-unit={}", self.time_unit.name())
    }
}

impl Named for Protocol {
    const NAMES: [(&'static str, Self); 2] = [("uci", Protocol::Uci), ("ucci", Protocol::Ucci)];
}

impl Named for Letters {
    const NAMES: [(&'static str, Self); 2] = [("nb", Letters::Nb), ("he", Letters::He)];
}

impl Named for TimeUnit {
    const NAMES: [(&'static str, Self); 2] = [("ms", TimeUnit::Milliseconds), ("s", TimeUnit::Seconds)];
}

#[cfg(test)]
mod tests {
    use super::*;

    const UCI: Dialect = Dialect {
        protocol: Protocol::Uci,
        ranks: Ranks::FromZero,
        letters: Letters::Nb,
        time_unit: TimeUnit::Milliseconds,
    };
    const ODD: Dialect =
        Dialect { protocol: Protocol::Ucci, ranks: Ranks::FromOne, letters: Letters::He, time_unit: TimeUnit::Seconds };

    #[test]
    fn a_position_starts_at_the_last_capture() {
        let game: Game = "startpos moves h2e2 h9g7 e2e6 g7e6 b0c2 b9c7".parse().unwrap();
        let board = "rheakae1r/9/1c5c1/p1p1h1p1p/9/9/P1P1P1P1P/1C7/9/RHEAKAEHR";
        assert_eq!(ODD.position(&game), format!("position fen {board} w - - 0 3 moves b1c3 b10c8"));
        assert!(UCI.bare_position(game.position()).ends_with("/R1BAKABNR w - - 0 4"));
    }

    #[test]
    fn each_protocol_gets_its_own_clock_words() {
        let clocks = ["9.5+1", "40/60"].map(|tc| Some(Clock::new(tc.parse().unwrap())));
        let (turn, none) = (Turn { side: Color::Black, clocks, draw_offered: true }, Limits::default());
        assert_eq!(UCI.go(none, turn, false), "go wtime 9500 btime 60000 winc 1000 binc 0 movestogo 40");
        assert_eq!(ODD.go(none, turn, false), "go draw time 60 movestogo 40 opptime 9 oppincrement 1");

        let turn = Turn { clocks: [None; 2], draw_offered: false, ..turn };
        let limits = Limits { movetime: Some(200), depth: Some(3), nodes: Some(4), tc: None };
        assert_eq!(UCI.go(limits, turn, true), "go ponder movetime 200 depth 3 nodes 4");
        assert_eq!(ODD.go(limits, turn, false), "go time 1 movestogo 1 movetime 1 depth 3 nodes 4");
    }
}
