//! Finding out an engine's dialect, by giving it test positions.

use std::time::Duration;

use super::dialect::{Dialect, Letters, MoveTime, Protocol};
use super::go::Turn;
use super::handshake::{Introduction, greet, synchronise};
use super::named::Named;
use super::output::Message;
use super::process::Process;
use super::spec::Spec;
use crate::arena::fault::{Failure, FaultKind};
use crate::arena::limits::Limits;
use crate::arena::stop::Stop;
use crate::board::{Color, Move, Position, Ranks};
use crate::platform::clock::Instant;

/// Red's one legal move is horse takes horse. An engine that finds it has read the letters, and shows its ranks.
const ONE_MOVE: &str = "2bk5/9/9/9/R8/9/9/3n5/1N6r/3AKAB2 w - - 0 1";
/// It is level and in no book, so only the time ends a search of it.
const QUIET: &str = "r2akab1r/9/c1n1b1n1c/2p1p3p/p5p2/2P5P/P3P1P2/N2CB1N1C/4A4/1R2KAB1R w - - 0 12";
/// How long a UCCI engine is given for `readyok` before it is tried as one that has none.
const READY_SOON: Duration = Duration::from_secs(2);
/// How long a test search lasts, and how much longer its answer may take on a busy machine.
const SEARCH: Duration = Duration::from_millis(100);
const GRACE: Duration = Duration::from_millis(1500);

pub(super) struct Tryout<'a> {
    pub(super) spec: &'a Spec,
    pub(super) patience: Duration,
    pub(super) stop: &'a Stop,
}

impl Tryout<'_> {
    pub(super) fn find_dialect(&self) -> anyhow::Result<(Dialect, Introduction)> {
        let mut refusals = Vec::new();
        for protocol in Protocol::candidates(self.spec.protocol) {
            for letters in Letters::candidates(self.spec.letters) {
                let (process, introduction, dialect) = match self.begin(protocol, letters) {
                    Ok(begun) => begun,
                    Err(failure) => {
                        refusals.push(format!("with proto={} it {}", protocol.name(), deed(failure)?));
                        break;
                    }
                };
                match self.find_ranks(process, dialect) {
                    Ok(dialect) => return Ok((self.find_move_time(dialect)?, introduction)),
                    Err(failure) => {
                        let tried = format!("proto={},letters={}", protocol.name(), letters.name());
                        refusals.push(format!("with {tried} it {}", deed(failure)?));
                    }
                }
            }
        }
        anyhow::bail!("does not answer as a xiangqi engine: {}", refusals.join("; "))
    }

    /// Starts the engine, and returns it with the dialect as far as the handshake shows that.
    fn begin(&self, protocol: Protocol, letters: Letters) -> Result<(Process, Introduction, Dialect), Failure> {
        let Tryout { spec, patience, stop } = *self;
        let (mut process, introduction) = greet(spec, protocol, patience, stop)?;
        let is_ucci = protocol == Protocol::Ucci;
        let is_league = match synchronise(&mut process, if is_ucci { patience.min(READY_SOON) } else { patience }) {
            Err(Failure::Fault { kind, .. }) if is_ucci => {
                // It may take a word that it does not know for a reason to end.
                if kind != FaultKind::Hang {
                    process = greet(spec, protocol, patience, stop)?.0;
                }
                true
            }
            answered => answered.map(|()| false)?,
        };
        let dialect = Dialect {
            protocol,
            ranks: spec.ranks.unwrap_or_default(),
            letters,
            time_unit: spec.time_unit.unwrap_or_else(|| introduction.time_unit(protocol)),
            is_league,
            combines: spec.combines.unwrap_or_else(|| introduction.combines_limits(protocol)),
            move_time: MoveTime::Word,
        };
        Ok((process, introduction, dialect))
    }

    /// It also shows an engine whose `readyok` was only slow.
    fn find_ranks(&self, mut process: Process, mut dialect: Dialect) -> Result<Dialect, Failure> {
        let is_known = self.spec.ranks.is_some() && self.spec.letters.is_some();
        if is_known && !dialect.is_league {
            process.quit();
            return Ok(dialect);
        }
        let position: Position = ONE_MOVE.parse().expect("the test position is legal");
        let clock = format!("time {} increment 0", dialect.time(Duration::from_secs(1)));
        let limit = if dialect.is_league { &clock } else { "depth 1" };
        process.send(format!("{}\ngo {limit}", dialect.bare_position(&position)));
        let mut complaint = None;
        let answer = process.expect("move for a test position", self.patience, |message| {
            match message {
                Message::BestMove(answer) => return Some(answer.best),
                Message::Refusal(text) => complaint = Some(text),
                Message::Ready => dialect.is_league = false,
                _ => {}
            }
            complaint.as_ref().map(|_| None)
        })?;
        let text = answer.unwrap_or_else(|| "no move".into());
        let fits =
            |ranks: &Ranks| is_known || Move::parse(&text, *ranks).is_ok_and(|mv| position.check_move(mv).is_ok());
        let ranks = Ranks::candidates(self.spec.ranks).into_iter().find(fits).ok_or_else(|| {
            FaultKind::IllegalMove.because(match complaint {
                Some(complaint) => format!("refused a test position: {complaint}"),
                None => format!("played {text} in a test position where only b1d2 (b2d3 with ranks=1-10) is legal"),
            })
        })?;
        process.quit();
        Ok(Dialect { ranks, ..dialect })
    }

    fn find_move_time(&self, dialect: Dialect) -> anyhow::Result<Dialect> {
        if dialect.combines || self.spec.limits.movetime.is_none() {
            return Ok(dialect);
        }
        for dialect in [MoveTime::Stop, MoveTime::Word].map(|move_time| Dialect { move_time, ..dialect }) {
            match self.keeps_time(dialect) {
                Ok(true) => return Ok(dialect),
                Ok(false) => {}
                Err(failure) => drop(deed(failure)?),
            }
        }
        Ok(Dialect { move_time: MoveTime::Clock, ..dialect })
    }

    fn keeps_time(&self, dialect: Dialect) -> Result<bool, Failure> {
        let (mut process, _) = greet(self.spec, dialect.protocol, self.patience, self.stop)?;
        if !dialect.is_league {
            synchronise(&mut process, self.patience)?;
        }
        let by_stop = dialect.move_time == MoveTime::Stop;
        // No share of the clock for so long a move could pass for an answer to `stop`.
        let movetime = if by_stop { SEARCH * 10 } else { SEARCH };
        let limits = Limits { movetime: Some(movetime.as_millis() as u32), ..Limits::default() };
        let position: Position = QUIET.parse().expect("the test position is legal");
        let turn = Turn { side: Color::Red, clocks: [None; 2], draw_offered: false };
        let started = Instant::now();
        process.send(dialect.bare_position(&position) + "\n" + &dialect.go(limits, turn, false));
        if by_stop {
            self.stop.is_raised_within(SEARCH);
            process.send("stop");
        }
        process.expect("move", GRACE, |message| matches!(message, Message::BestMove(_)).then_some(()))?;
        // One that does not know the word may answer at once.
        let has_thought = started.elapsed() >= SEARCH / 2;
        process.quit();
        Ok(has_thought)
    }
}

/// What the engine did wrong. Any other failure ends the tryout.
fn deed(failure: Failure) -> Result<String, Failure> {
    if let Failure::Fault { deed, .. } = failure { Ok(deed) } else { Err(failure) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_positions_are_as_described() {
        assert_eq!(ONE_MOVE.parse::<Position>().unwrap().legal_moves(), ["b1d2".parse::<Move>().unwrap()]);
        assert!(crate::book::Book::built_in().moves(&QUIET.parse().unwrap()).is_empty());
    }
}
