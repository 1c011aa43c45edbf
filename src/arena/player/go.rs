//! The `go` command: a match's limits, in a form that the engine obeys.

use std::time::Duration;

use super::dialect::{Dialect, MoveTime, Protocol, TimeUnit};
use crate::arena::limits::{Clock, Limits};
use crate::board::Color;

/// A clock this many times a move's time outlasts the move, however an engine shares it out.
const LONG_CLOCK: u32 = 1000;
/// In milliseconds it still fits 32 bits.
const LONGEST_CLOCK: Duration = Duration::from_secs(1_000_000);

/// What a search is told besides the position.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) side: Color,
    /// By colour.
    pub(crate) clocks: [Option<Clock>; 2],
    pub(crate) draw_offered: bool,
}

impl Dialect {
    pub(super) fn go(self, limits: Limits, turn: Turn, ponder: bool) -> String {
        let own = turn.clocks[turn.side as usize];
        let clocks = own.map(|own| self.clocks(turn.side, [own, turn.clocks[!turn.side as usize].unwrap_or(own)]));
        let movetime = limits.movetime.filter(|_| self.combines || limits.kinds() == 1);
        let parts = [
            clocks,
            movetime.map(|milliseconds| self.for_move_time(milliseconds)),
            limits.depth.map(|depth| format!(" depth {depth}")),
            limits.nodes.map(|nodes| format!(" nodes {nodes}")),
        ];
        let start = String::from(if ponder { "go ponder" } else { "go" }) + self.draw_offer(turn);
        parts.into_iter().flatten().fold(start, |command, part| command + &part)
    }

    pub(super) fn ponder_hit(self, turn: Turn) -> String {
        format!("ponderhit{}", self.draw_offer(turn))
    }

    /// Says why the engine cannot be held to the limits, or else in what ways it may not keep to them closely.
    pub(super) fn check(self, limits: Limits) -> Result<Vec<&'static str>, String> {
        let (by_stop, has_movetime) = (self.move_time == MoveTime::Stop, limits.movetime.is_some());
        if !self.combines && limits.kinds() - usize::from(has_movetime && by_stop) > 1 {
            return Err(format!(
                "cannot be held to {limits}: UCCI's go takes one kind of limit; choose one, or add combine=true if \
                 the engine obeys several"
            ));
        }
        let (in_seconds, by_clock) = (self.time_unit == TimeUnit::Seconds, self.move_time == MoveTime::Clock);
        if in_seconds && by_clock && limits.movetime.is_some_and(|milliseconds| milliseconds < 1000) {
            return Err(format!(
                "cannot be held to {limits}: it counts in seconds, and obeys neither stop nor movetime"
            ));
        }
        let has_fractions = |clock: Clock| [clock.left, clock.increment()].iter().any(|time| time.subsec_nanos() > 0);
        let caveats = [
            (
                has_movetime && by_clock,
                "obeys neither stop nor movetime, so it gets its time as a clock, and may use less",
            ),
            (in_seconds && limits.tc.map(Clock::new).is_some_and(has_fractions), "is told its clock in whole seconds"),
            (
                self.is_league && (limits.depth.is_some() || limits.nodes.is_some()),
                "has no isready, and so may know no limit but a clock",
            ),
        ];
        Ok(caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect())
    }

    /// The mover's clock comes first.
    fn clocks(self, side: Color, [own, other]: [Clock; 2]) -> String {
        let increment = |clock: Clock| self.in_unit(clock.increment());
        if self.protocol == Protocol::Uci {
            let [red, black] = if side == Color::Red { [own, other] } else { [other, own] };
            let times = format!(" wtime {} btime {}", self.time(red.left), self.time(black.left));
            let moves = own.moves_to_go.map(|moves| format!(" movestogo {moves}")).unwrap_or_default();
            return format!("{times} winc {} binc {}{moves}", increment(red), increment(black));
        }
        let mut words = String::new();
        for (prefix, clock) in [("", own), ("opp", other)] {
            words += &format!(" {prefix}time {}", self.time(clock.left));
            let moves = clock.moves_to_go.filter(|_| !self.is_league);
            words.extend(moves.map(|moves| format!(" {prefix}movestogo {moves}")));
            // UCCI takes one or the other. An increment that is left out still shows on the next move's clock.
            if moves.is_none() || self.combines && increment(clock) > 0 {
                words += &format!(" {prefix}increment {}", increment(clock));
            }
        }
        words
    }

    fn for_move_time(self, milliseconds: u32) -> String {
        let time = Duration::from_millis(milliseconds.into());
        match self.move_time {
            // The word is UCI's, and so is its unit.
            MoveTime::Word => format!(" movetime {milliseconds}"),
            MoveTime::Stop => format!(" time {} increment 0", self.time((time * LONG_CLOCK).min(LONGEST_CLOCK))),
            MoveTime::Clock if self.is_league => format!(" time {0} increment {0}", self.time(time)),
            MoveTime::Clock => format!(" time {} movestogo 1", self.time(time)),
        }
    }

    fn draw_offer(self, turn: Turn) -> &'static str {
        if turn.draw_offered && self.protocol == Protocol::Ucci { " draw" } else { "" }
    }

    /// Some engines take a time of zero for no limit.
    pub(super) fn time(self, time: Duration) -> u128 {
        self.in_unit(time).max(1)
    }

    fn in_unit(self, time: Duration) -> u128 {
        match self.time_unit {
            TimeUnit::Milliseconds => time.as_millis(),
            TimeUnit::Seconds => time.as_secs().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::dialect::tests::{ODD, UCI};
    use super::*;

    const NO_CLOCKS: Turn = Turn { side: Color::Red, clocks: [None; 2], draw_offered: false };

    #[test]
    fn each_protocol_gets_its_own_clock_words() {
        let clocks = ["9.5+1", "40/60+2"].map(|tc| Some(Clock::new(tc.parse().unwrap())));
        let go = |dialect: Dialect| {
            dialect.go(Limits::default(), Turn { side: Color::Black, clocks, draw_offered: true }, false)
        };
        assert_eq!(go(UCI), "go wtime 9500 btime 60000 winc 1000 binc 2000 movestogo 40");
        assert_eq!(go(ODD), "go draw time 60 movestogo 40 opptime 9 oppincrement 1");
        assert_eq!(go(Dialect { is_league: true, ..ODD }), "go draw time 60 increment 2 opptime 9 oppincrement 1");
        assert_eq!(
            go(Dialect { combines: true, ..ODD }),
            "go draw time 60 movestogo 40 increment 2 opptime 9 oppincrement 1"
        );
    }

    #[test]
    fn a_move_time_is_sent_as_the_engine_obeys_it() {
        let limits = Limits { movetime: Some(2000), ..Limits::default() };
        let ways = [MoveTime::Word, MoveTime::Stop, MoveTime::Clock].map(|move_time| Dialect { move_time, ..ODD });
        let commands = ways.map(|dialect| dialect.go(limits, NO_CLOCKS, false));
        assert_eq!(commands, ["go movetime 2000", "go time 2000 increment 0", "go time 2 movestogo 1"]);
        assert_eq!(ways.map(|dialect| dialect.check(limits).unwrap().len()), [0, 0, 1]);
        assert!(ways[2].check(Limits { movetime: Some(999), ..limits }).is_err());
    }

    #[test]
    fn limits_combine_only_where_they_are_obeyed() {
        let all = Limits { movetime: Some(200), depth: Some(3), nodes: Some(4), tc: None };
        assert_eq!(UCI.go(all, NO_CLOCKS, true), "go ponder movetime 200 depth 3 nodes 4");
        assert!(UCI.check(all).is_ok() && ODD.check(all).is_err());
        let stopped = Limits { nodes: None, ..all };
        assert_eq!((ODD.check(stopped), ODD.go(stopped, NO_CLOCKS, false)), (Ok(vec![]), "go depth 3".to_owned()));
        assert!(Dialect { move_time: MoveTime::Word, ..ODD }.check(stopped).is_err());
    }
}
