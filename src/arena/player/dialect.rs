//! How one engine wants to be spoken to, and the commands written that way.

use std::fmt;

use super::named::Named;
use crate::board::{Move, Position, Ranks};
use crate::rules::{Game, RuleSet};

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

/// How an engine is brought to think for a set time. UCCI has no word for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveTime {
    /// It knows UCI's `movetime`.
    Word,
    /// It gets a clock that it will not run down, and then `stop`.
    Stop,
    /// It gets the time as its clock, and uses what part of that it likes.
    Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(super) protocol: Protocol,
    pub(super) ranks: Ranks,
    pub(super) letters: Letters,
    pub(super) time_unit: TimeUnit,
    /// Whether it knows only the part of UCCI that the league asks for, which has no `isready` and no `movestogo`.
    pub(super) is_league: bool,
    /// Whether it obeys several limits at once. UCCI's `go` takes only one.
    pub(super) combines: bool,
    pub(super) move_time: MoveTime,
}

impl Dialect {
    /// The position after the last capture and the moves since, as UCCI asks, unless the rules look further back.
    pub(super) fn position(self, game: &Game, set: RuleSet) -> String {
        let (mut position, mut moves) = (game.start().clone(), game.moves());
        let settled = if game.needs_start(set) {
            0
        } else {
            moves.len().saturating_sub(game.position().halfmove_clock() as usize)
        };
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

    pub(super) fn read_move(self, text: &str) -> Option<Move> {
        Move::parse(text, self.ranks).ok()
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
pub(super) mod tests {
    use super::*;

    pub(in super::super) const UCI: Dialect = Dialect {
        protocol: Protocol::Uci,
        ranks: Ranks::FromZero,
        letters: Letters::Nb,
        time_unit: TimeUnit::Milliseconds,
        is_league: false,
        combines: true,
        move_time: MoveTime::Word,
    };
    pub(in super::super) const ODD: Dialect = Dialect {
        protocol: Protocol::Ucci,
        ranks: Ranks::FromOne,
        letters: Letters::He,
        time_unit: TimeUnit::Seconds,
        is_league: false,
        combines: false,
        move_time: MoveTime::Stop,
    };

    #[test]
    fn a_position_starts_at_the_last_capture() {
        let game: Game = "startpos moves h2e2 h9g7 e2e6 g7e6 b0c2 b9c7".parse().unwrap();
        let board = "rheakae1r/9/1c5c1/p1p1h1p1p/9/9/P1P1P1P1P/1C7/9/RHEAKAEHR";
        assert_eq!(ODD.position(&game, RuleSet::Asian), format!("position fen {board} w - - 0 3 moves b1c3 b10c8"));
        assert!(UCI.position(&game, RuleSet::Mainland).ends_with(" w - - 0 1 moves h2e2 h9g7 e2e6 g7e6 b0c2 b9c7"));
        assert!(UCI.bare_position(game.position()).ends_with("/R1BAKABNR w - - 0 4"));
    }
}
