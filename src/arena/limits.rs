//! What bounds an engine's thinking: a clock, a time for each move, nodes or depth.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::board::excerpt;

/// Longer than any real game, and short enough that no sum of times overflows.
const LONGEST_SECONDS: f64 = 1e6;

/// Reads a number of seconds, to the millisecond, which is as much as an engine can be told.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if (0.0..=LONGEST_SECONDS).contains(&seconds) => {
            Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
        }
        _ => Err(format!("'{}' is not a number of seconds from 0 to {LONGEST_SECONDS}", excerpt(text))),
    }
}

/// Reads a whole number above zero. Engines take a limit of zero for no limit.
pub(crate) fn parse_count<T: FromStr + PartialOrd + Default>(text: &str) -> Result<T, String> {
    let count = text.trim().parse().ok().filter(|count| *count > T::default());
    count.ok_or_else(|| format!("'{}' is not a whole number above 0, or is too large", excerpt(text)))
}

/// `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The base time is given again after every so many moves.
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    const DEFAULT: TimeControl =
        TimeControl { moves: None, base: Duration::from_secs(10), increment: Duration::from_millis(100) };
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let read = || -> Result<TimeControl, String> {
            let (moves, times) = text.split_once('/').map_or((None, text), |(moves, times)| (Some(moves), times));
            let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
            let (base, increment) = (parse_seconds(base)?, parse_seconds(increment)?);
            if base.is_zero() {
                return Err("the clock must start with at least a millisecond".into());
            }
            Ok(TimeControl { moves: moves.map(parse_count).transpose()?, base, increment })
        };
        read().map_err(|cause| format!("{cause}; a time control looks like 10+0.1 or 40/60"))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    control: TimeControl,
    pub(super) left: Duration,
    pub(super) moves_to_go: Option<u32>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Clock {
        Clock { control, left: control.base, moves_to_go: control.moves }
    }

    pub(super) fn increment(&self) -> Duration {
        self.control.increment
    }

    /// Charges a move. One that ran into the margin leaves the clock at its increment, not in debt.
    pub(super) fn charge(&mut self, spent: Duration) {
        self.left = self.left.saturating_sub(spent) + self.control.increment;
        self.moves_to_go = match self.moves_to_go {
            Some(1) => {
                self.left += self.control.base;
                self.control.moves
            }
            moves => moves.map(|moves| moves - 1),
        };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) tc: Option<TimeControl>,
    /// In milliseconds.
    pub(crate) movetime: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Limits {
    pub(super) fn kinds(self) -> usize {
        let given = [self.tc.is_some(), self.movetime.is_some(), self.nodes.is_some(), self.depth.is_some()];
        given.into_iter().filter(|&is_given| is_given).count()
    }

    /// An engine's own limits replace all those of the match, so that nodes can play against a clock.
    pub(crate) fn or(self, shared: Limits) -> Limits {
        let given = [self, shared].into_iter().find(|limits| *limits != Limits::default());
        given.unwrap_or(Limits { tc: Some(TimeControl::DEFAULT), ..self })
    }
}

/// As they are written in an engine's settings.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.tc.map(|tc| format!("tc={tc}")),
            self.movetime.map(|movetime| format!("movetime={movetime}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

/// How long the runner waits before it blames an engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// Past the clock or the time for a move.
    pub(crate) margin: Duration,
    /// For a move that no time limits.
    pub(crate) untimed_move: Duration,
    /// For anything but a move.
    pub(crate) ready: Duration,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_back_as_written() {
        for text in ["10+0.1", "0.2+0.002", "40/60", "40/60+1.118", "5"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn bad_time_controls_are_refused() {
        for text in ["", "0", "0+1", "-1", "nan", "inf+1", "1e30", "0/10", "1+", "1+2+3", "1:30", "1/2/3"] {
            assert!(text.parse::<TimeControl>().unwrap_err().contains("looks like 10+0.1"), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_each_new_period() {
        let mut clock = Clock::new("2/1+0.1".parse().unwrap());
        let readings = [300, 200, 1730].map(|spent| {
            clock.charge(Duration::from_millis(spent));
            (clock.left.as_millis(), clock.moves_to_go)
        });
        assert_eq!(readings, [(800, Some(1)), (1700, Some(2)), (100, Some(1))]);
    }

    #[test]
    fn own_limits_replace_the_shared_ones() {
        let none = Limits::default();
        let (nodes, depth) = (Limits { nodes: Some(5), ..none }, Limits { depth: Some(3), ..none });
        let shown = [nodes.or(depth), none.or(depth), none.or(none)].map(|limits| limits.to_string());
        assert_eq!(shown, ["nodes=5", "depth=3", "tc=10+0.1"]);
    }
}
