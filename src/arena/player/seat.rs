//! A running engine at the board: asking it for moves, timing it, and letting it ponder.

use std::time::Duration;

use super::dialect::MoveTime;
use super::entrant::Entrant;
use super::go::Turn;
use super::handshake::{greet, synchronise};
use super::output::{Assessment, BestMove, Message};
use super::process::Process;
use crate::arena::fault::{Failure, FaultKind};
use crate::arena::limits::{Limits, Patience};
use crate::arena::stop::Stop;
use crate::board::Move;
use crate::platform::clock::Instant;
use crate::rules::Game;
use crate::search::Control;

/// How often a search that can be stopped looks whether it is.
const POLL: Duration = Duration::from_millis(50);

/// What an engine did with its turn.
pub(crate) enum Choice {
    Resign,
    AcceptDraw,
    Play(Play),
}

pub(crate) struct Play {
    pub(crate) mv: Move,
    pub(crate) offers_draw: bool,
    /// The reply that it would ponder on.
    pub(crate) expects: Option<Move>,
    pub(crate) assessment: Assessment,
    pub(crate) time: Duration,
}

/// After a `Failure` it is of no more use. Dropping it kills the engine.
pub(crate) struct Player<'a> {
    pub(crate) entrant: &'a Entrant,
    process: Process,
    patience: Patience,
    new_game_command: Option<String>,
    /// The reply that it is pondering on.
    pondering: Option<Move>,
    /// A `stop` or `ponderhit` may have crossed its answer, and UCCI answers those too when idle.
    may_answer_twice: bool,
}

impl<'a> Player<'a> {
    pub(crate) fn start(entrant: &'a Entrant, patience: Patience, stop: &Stop) -> Result<Self, Failure> {
        let protocol = entrant.dialect.protocol;
        let (process, introduction) = greet(&entrant.spec, protocol, patience.ready, stop)?;
        let own_command = introduction.option("newgame").map(|name| protocol.set_option(name, ""));
        let new_game_command = own_command.or_else(|| (!entrant.dialect.is_league).then(|| "ucinewgame".into()));
        Ok(Player { entrant, process, patience, new_game_command, pondering: None, may_answer_twice: false })
    }

    pub(crate) fn new_game(&mut self) -> Result<(), Failure> {
        self.new_game_command.iter().for_each(|command| self.process.send(command));
        self.synchronise()
    }

    fn synchronise(&mut self) -> Result<(), Failure> {
        // With no `isready`, all that can be seen is whether it has ended.
        if self.entrant.dialect.is_league { self.drain() } else { synchronise(&mut self.process, self.patience.ready) }
    }

    fn drain(&mut self) -> Result<(), Failure> {
        while self.process.receive(Instant::now())?.is_some() {}
        Ok(())
    }

    pub(crate) fn choose(&mut self, game: &Game, turn: Turn) -> Result<Choice, Failure> {
        let (dialect, limits) = (self.entrant.dialect, self.entrant.spec.limits);
        let commands = if self.pondering.take_if(|expected| game.moves().next_back() == Some(*expected)).is_some() {
            self.may_answer_twice = true;
            dialect.ponder_hit(turn)
        } else {
            self.rest()?;
            dialect.position(game, self.entrant.spec.rules) + "\n" + &dialect.go(limits, turn, false)
        };
        let started = Instant::now();
        self.process.send(commands);
        let (mut answer, mut time) = self.await_answer(turn, started, limits, None)?;
        if answer.best.is_none() && !answer.resign && !(answer.draw && turn.draw_offered) {
            // By its own rules the game is over. Without the history it cannot think so.
            self.rest()?;
            self.process.send(dialect.bare_position(game.position()) + "\n" + &dialect.go(limits, turn, false));
            (answer, time) = self.await_answer(turn, started, limits, None)?;
        }
        if answer.resign {
            return Ok(Choice::Resign);
        }
        if answer.draw && turn.draw_offered {
            return Ok(Choice::AcceptDraw);
        }
        let illegal = |deed: String| FaultKind::IllegalMove.because(deed);
        let text = answer.best.ok_or_else(|| illegal("gave no move, though it has one".into()))?;
        let mv = dialect.read_move(&text).ok_or_else(|| illegal(format!("played '{text}', which is no move")))?;
        let expects = answer.ponder.and_then(|text| dialect.read_move(&text));
        let score = answer.assessment.score.map(|score| score.with_mates(self.entrant.mates()));
        let assessment = Assessment { score, ..answer.assessment };
        Ok(Choice::Play(Play { mv, offers_draw: answer.draw, expects, assessment, time }))
    }

    /// Has it search with no game going on. `before` is a line that goes ahead of `go`, and `after` follows on its line.
    pub(super) fn analyse(
        &mut self,
        game: &Game,
        [before, after]: &[String; 2],
        limits: Limits,
        control: Option<&Control>,
    ) -> Result<BestMove, Failure> {
        let (Entrant { dialect, spec, .. }, side) = (self.entrant, game.position().side_to_move());
        let turn = Turn { side, clocks: [None; 2], draw_offered: false };
        let mut ask = |position: String| {
            self.rest()?;
            self.process.send(format!("{position}\n{before}{}{after}", dialect.go(limits, turn, false)));
            Ok(self.await_answer(turn, Instant::now(), limits, control)?.0)
        };
        let answer = ask(dialect.position(game, spec.rules))?;
        if answer.best.is_some() { Ok(answer) } else { ask(dialect.bare_position(game.position())) }
    }

    /// Has it think about `game`, whose last move is the reply that it expects.
    pub(crate) fn ponder(&mut self, game: &Game, turn: Turn) -> Result<(), Failure> {
        self.rest()?;
        let dialect = self.entrant.dialect;
        self.process.send(
            dialect.position(game, self.entrant.spec.rules) + "\n" + &dialect.go(self.entrant.spec.limits, turn, true),
        );
        self.pondering = game.moves().next_back();
        Ok(())
    }

    /// Ends any pondering, and drops what is left over from earlier searches.
    pub(crate) fn rest(&mut self) -> Result<(), Failure> {
        if self.pondering.take().is_some() {
            self.interrupt();
            let answered = |message| matches!(message, Message::BestMove(_)).then_some(());
            self.process.expect("answer to stop", self.patience.ready, answered)?;
        }
        if std::mem::take(&mut self.may_answer_twice) {
            self.synchronise()?;
        }
        self.drain()
    }

    pub(crate) fn quit(self) {
        self.process.quit();
    }

    fn interrupt(&mut self) {
        self.process.send("stop");
        self.may_answer_twice = true;
    }

    fn await_answer(
        &mut self,
        turn: Turn,
        started: Instant,
        limits: Limits,
        mut control: Option<&Control>,
    ) -> Result<(BestMove, Duration), Failure> {
        let movetime = limits.movetime.map(|movetime| Duration::from_millis(movetime.into()));
        let allowed = turn.clocks[turn.side as usize].map(|clock| clock.left).into_iter().chain(movetime).min();
        let deadline = started + allowed.map_or(self.patience.untimed_move, |time| time + self.patience.margin);
        let may_be_stopped = self.entrant.dialect.move_time != MoveTime::Clock;
        let mut reminder = movetime.map(|time| started + time).filter(|&time| may_be_stopped && time <= deadline);
        loop {
            if control.take_if(|control| control.is_stopped()).is_some() {
                self.interrupt();
            }
            let until = reminder.unwrap_or(deadline);
            let poll = control.map(|_| Instant::now() + POLL).filter(|&poll| poll < until);
            match self.process.receive(poll.unwrap_or(until))? {
                Some((_, at)) if at > deadline => break,
                Some((Message::BestMove(answer), at)) => return Ok((answer, at.saturating_duration_since(started))),
                Some(_) => {}
                None if poll.is_some() => {}
                None if reminder.take().is_some() => self.interrupt(),
                None => break,
            }
        }
        Err(self.process.silence(match allowed {
            Some(time) => FaultKind::Time.because(format!(
                "lost on time: no move in {} ms and a margin of {} ms",
                time.as_millis(),
                self.patience.margin.as_millis()
            )),
            None => FaultKind::Hang.because(format!("sent no move in {} s", self.patience.untimed_move.as_secs_f64())),
        }))
    }
}
