//! Which commands act at once, which wait, and when a search's answer is given.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use super::command::Command;
use super::dialect::Dialect;
use super::input::Received;
use super::output::Output;
use super::reply::{BestMove, Reply};
use super::requests::{Request, Requests};
use super::session::Session;
use crate::engine::Engine;
use crate::platform::clock::Instant;
use crate::rules::Game;
use crate::search::{Control, Info, Limits, Score, TranspositionTable};
use crate::tablebase::Tablebase;

enum Waiting {
    /// The turn of the next of the `Requests`.
    Search,
    Other(Command),
}

/// How far the oldest request has come.
enum Stage {
    NotBegun,
    Searching,
    /// The best line, which may have to wait for `stop` or `ponderhit`.
    Searched(Info),
}

/// The engine goes with each job, and comes back with the result.
pub(super) struct Job {
    engine: Box<Engine>,
    game: Game,
    limits: Limits,
    pub(super) control: Control,
}

impl Job {
    pub(super) fn run(self, mut tell: impl FnMut(Event)) {
        let Job { mut engine, game, limits, control } = self;
        let mut lines = engine.search_with(&game, &limits, &control, |info| tell(Event::Line(info.clone())));
        tell(Event::Finished(engine, lines.swap_remove(0)));
    }
}

pub(super) enum Event {
    Line(Info),
    Finished(Box<Engine>, Info),
}

pub(super) struct Server<W> {
    out: Output<W>,
    session: Session,
    /// `None` while it searches.
    engine: Option<Box<Engine>>,
    /// The engine's table, while it searches.
    table: Option<Arc<TranspositionTable>>,
    /// A search that is due to start.
    pub(super) job: Option<Job>,
    requests: Requests,
    stage: Stage,
    queue: VecDeque<Waiting>,
    last_answered: Instant,
    pub(super) is_quitting: bool,
}

impl<W: Write> Server<W> {
    pub(super) fn new(output: W) -> io::Result<Server<W>> {
        Ok(Server {
            out: Output::new(output),
            session: Session::new(),
            engine: Some(Box::new(Engine::with_hash(Engine::DEFAULT_HASH).map_err(io::Error::other)?)),
            table: None,
            job: None,
            requests: Requests::default(),
            stage: Stage::NotBegun,
            queue: VecDeque::new(),
            last_answered: Instant::now(),
            is_quitting: false,
        })
    }

    pub(super) fn end_input(&self) {
        self.requests.stop_endless();
    }

    pub(super) fn say_goodbye(&mut self) -> io::Result<()> {
        self.out.say(Reply::Bye)
    }

    pub(super) fn is_busy(&self) -> bool {
        !matches!(self.stage, Stage::NotBegun)
    }

    pub(super) fn receive(&mut self, Received { command, at, text }: Received) -> io::Result<()> {
        if self.is_quitting {
            return Ok(());
        }
        self.out.heard(&text);
        // Batch mode hears nothing during a search, unless that would leave the search running for ever.
        let is_deaf = self.session.is_batch && self.is_busy() && self.requests.all_end_by_themselves();
        match command {
            Command::Go(go) => {
                self.requests.push(go, at);
                self.queue.push_back(Waiting::Search);
            }
            _ if is_deaf => self.queue.push_back(Waiting::Other(command)),
            Command::IsReady if self.is_busy() => self.out.say(Reply::ReadyOk)?,
            Command::Probe(line) if self.is_busy() && self.requests.awaits_command() => {
                let table = self.table.as_ref().or(self.engine.as_deref().map(Engine::table));
                table.map_or(Ok(()), |table| self.session.probe(&line, table, &mut self.out))?;
            }
            Command::Stop => self.requests.stop(),
            Command::PonderHit { offers_draw } => self.requests.ponder_hit(offers_draw),
            Command::Quit => self.quit(),
            _ => self.queue.push_back(Waiting::Other(command)),
        }
        Ok(())
    }

    /// Each `go` still gets its answer, but nothing slow is done.
    fn quit(&mut self) {
        self.is_quitting = true;
        self.queue.retain(|waiting| !matches!(waiting, Waiting::Other(Command::SetOption(..) | Command::NewGame)));
        self.requests.stop();
    }

    pub(super) fn hear(&mut self, event: Event) -> io::Result<()> {
        match (event, &self.session.game) {
            // When every move is banned there is no line, and no mate either.
            (Event::Line(info), Some(game)) if !info.pv.is_empty() || !game.position().has_legal_move() => {
                let wdl = self.session.shows_wdl.then(|| info.wdl(game.position()));
                self.out.say(Reply::Line(info, wdl))?;
            }
            (Event::Finished(engine, info), _) => {
                let trouble = engine.settings.tablebase.as_ref().and_then(Tablebase::take_trouble);
                trouble.map_or(Ok(()), |cause| self.out.say(Reply::Error(cause)))?;
                (self.engine, self.table, self.stage) = (Some(engine), None, Stage::Searched(info))
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the answer that is due, and carries out the waiting commands up to the next search.
    pub(super) fn advance(&mut self) -> io::Result<()> {
        loop {
            if let Stage::Searched(best) = &self.stage
                && let Some(request) = self.requests.take_answerable()
            {
                let answer = self.answer(best, request.go.offers_draw);
                self.out.say(Reply::BestMove(answer))?;
                (self.stage, self.last_answered) = (Stage::NotBegun, Instant::now());
            }
            let (Stage::NotBegun, Some(engine)) = (&self.stage, &mut self.engine) else { return Ok(()) };
            match self.queue.pop_front() {
                None => return Ok(()),
                Some(Waiting::Search) => {
                    self.session.seek_tables(engine, &mut self.out)?;
                    self.start()?;
                }
                Some(Waiting::Other(Command::Quit)) => {
                    self.queue.clear();
                    self.is_quitting = true;
                }
                Some(Waiting::Other(command)) => self.session.execute(command, engine, &mut self.out)?,
            }
        }
    }

    fn start(&mut self) -> io::Result<()> {
        let Some(Request { go, control, received }) = self.requests.oldest() else { return Ok(()) };
        go.complaint.clone().map_or(Ok(()), |cause| self.out.say(Reply::Error(cause)))?;
        let wants_static_score = go.is_depth_zero() && self.out.dialect == Dialect::Ucci;
        self.stage = Stage::Searched(Info::unsearched(Score::Centipawns(0), Vec::new()));
        match (&self.session.game, &self.engine) {
            (Some(game), Some(engine)) if wants_static_score => {
                let score = Score::Centipawns(engine.evaluate(game.position()));
                self.out.say(Reply::Line(Info::unsearched(score, Vec::new()), None))?;
            }
            (Some(game), _) => {
                let Some(mut engine) = self.engine.take() else { return Ok(()) };
                let mut limits = self.session.limits(go, game, &mut engine, self.out.dialect, self.out.ranks);
                // The client's clock has run since it sent `go`, unless it was still waiting for an earlier answer.
                limits.started = Some(self.last_answered.max(*received));
                self.table = Some(Arc::clone(engine.table()));
                self.job = Some(Job { engine, game: game.clone(), limits, control: control.clone() });
                self.stage = Stage::Searching;
            }
            (None, _) => {}
        }
        Ok(())
    }

    fn answer(&self, line: &Info, is_draw_offered: bool) -> BestMove {
        let (Some(best), Some(game), Some(engine)) = (line.best_move(), &self.session.game, &self.engine) else {
            return BestMove::default();
        };
        let remembered = || {
            let mut after = game.position().clone();
            after.play(best).ok().and_then(|()| engine.table().best_move(&Game::new(after)))
        };
        // With most of the pieces on the board, a level game is still worth playing.
        let most_to_accept = if game.position().placements().count() > 22 { -60 } else { 15 };
        let accepts_draw = is_draw_offered && line.score.number() <= most_to_accept;
        BestMove { best: Some(best), ponder: line.pv.get(1).copied().or_else(remembered), accepts_draw }
    }
}
