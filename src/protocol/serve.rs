//! The loop: which commands act at once, which wait, and when a search's answer is given.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, never, select_biased, unbounded};

use super::Dialect;
use super::command::Command;
use super::go::Go;
use super::input::{self, Received};
use super::output::Output;
use super::reply::{Answer, Reply};
use super::session::Session;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Control, Info, Limits, Score};

/// A `go` that has not been answered.
struct Request {
    go: Box<Go>,
    control: Control,
    received: Instant,
}

enum Waiting {
    Search(Request),
    Other(Command),
}

/// The engine goes to the searching thread with each job, and comes back with the result.
struct Job {
    engine: Box<Engine>,
    game: Game,
    limits: Limits,
    control: Control,
}

enum Event {
    Line(Info),
    Finished(Box<Engine>, Info),
}

struct Server<W> {
    out: Output<W>,
    session: Session,
    /// `None` while it searches.
    engine: Option<Box<Engine>>,
    jobs: Sender<Job>,
    /// The request being served, and its best line once the search has ended.
    current: Option<(Request, Option<Info>)>,
    queue: VecDeque<Waiting>,
    last_answered: Instant,
    is_quitting: bool,
}

/// Speaks UCI and UCCI until `quit`, or until the input has ended and every search is answered.
pub(crate) fn serve(input: impl BufRead + Send + 'static, output: impl Write) -> anyhow::Result<()> {
    let (command_sender, mut commands) = unbounded();
    let ((jobs, job_receiver), (event_sender, events)) = (unbounded(), unbounded());
    // Neither is joined: the reader may be waiting for input that never comes.
    thread::Builder::new().spawn(move || input::read_commands(input, &command_sender))?;
    thread::Builder::new().stack_size(8 << 20).spawn(move || search_on_request(&job_receiver, &event_sender))?;
    let mut server = Server {
        out: Output::new(output),
        session: Session::new(),
        engine: Some(Box::new(Engine::with_hash(Engine::DEFAULT_HASH)?)),
        jobs,
        current: None,
        queue: VecDeque::new(),
        last_answered: Instant::now(),
        is_quitting: false,
    };
    let mut has_input = true;
    while server.current.is_some() || (has_input && !server.is_quitting) {
        select_biased! {
            recv(commands) -> received => match received {
                Ok(received) => server.receive(received)?,
                Err(_) => (commands, has_input) = (never(), false),
            },
            recv(events) -> event => server.hear(event?)?,
        }
        if !has_input {
            server.requests().filter(|request| !request.ends_by_itself()).for_each(|request| request.control.stop());
        }
        server.advance()?;
    }
    if server.is_quitting {
        server.out.say(Reply::Bye)?;
    }
    Ok(())
}

fn search_on_request(jobs: &Receiver<Job>, events: &Sender<Event>) {
    for Job { mut engine, game, limits, control } in jobs {
        let mut lines =
            engine.search_with(&game, &limits, &control, |info| drop(events.send(Event::Line(info.clone()))));
        let _ = events.send(Event::Finished(engine, lines.swap_remove(0)));
    }
}

impl Request {
    fn ends_by_itself(&self) -> bool {
        self.go.is_bounded() && !self.control.is_pondering()
    }

    fn may_be_answered(&self) -> bool {
        self.control.is_stopped() || !(self.go.is_infinite() || self.control.is_pondering())
    }
}

impl<W: Write> Server<W> {
    /// Every `go` that has not been answered, oldest first.
    fn requests(&mut self) -> impl Iterator<Item = &mut Request> {
        let waiting = self.queue.iter_mut().filter_map(|waiting| match waiting {
            Waiting::Search(request) => Some(request),
            Waiting::Other(_) => None,
        });
        self.current.iter_mut().map(|(request, _)| request).chain(waiting)
    }

    fn receive(&mut self, Received { command, at, text }: Received) -> io::Result<()> {
        if self.is_quitting {
            return Ok(());
        }
        self.out.heard(&text);
        // Batch mode hears nothing during a search, unless that would leave the search running for ever.
        let is_deaf =
            self.session.is_batch && self.current.is_some() && self.requests().all(|asked| asked.ends_by_itself());
        match command {
            Command::Go(go) => {
                let control = if go.ponder { Control::pondering() } else { Control::new() };
                self.queue.push_back(Waiting::Search(Request { go, control, received: at }));
            }
            _ if is_deaf => self.queue.push_back(Waiting::Other(command)),
            Command::IsReady if self.current.is_some() => self.out.say(Reply::ReadyOk)?,
            Command::Stop => self.requests().for_each(|request| request.control.stop()),
            Command::PonderHit { offers_draw } => {
                for request in self.requests().filter(|request| request.control.is_pondering()) {
                    request.go.offers_draw |= offers_draw;
                    request.control.ponder_hit();
                    if !request.go.is_bounded() && !request.go.is_infinite() {
                        request.control.stop();
                    }
                }
            }
            Command::Quit => self.quit(),
            _ => self.queue.push_back(Waiting::Other(command)),
        }
        Ok(())
    }

    /// Each `go` still gets its answer, but nothing slow is done.
    fn quit(&mut self) {
        self.is_quitting = true;
        self.queue.retain(|waiting| !matches!(waiting, Waiting::Other(Command::SetOption(..) | Command::NewGame)));
        self.requests().for_each(|request| request.control.stop());
    }

    fn hear(&mut self, event: Event) -> io::Result<()> {
        match (event, &mut self.current, &self.session.game) {
            // When every move is banned there is no line, and no mate either.
            (Event::Line(info), _, Some(game)) if !info.pv.is_empty() || !game.position().has_legal_move() => {
                let chances = self.session.shows_chances.then(|| info.score.chances(game.position()));
                self.out.say(Reply::Line(info, chances))?;
            }
            (Event::Finished(engine, info), Some((_, best)), _) => (self.engine, *best) = (Some(engine), Some(info)),
            _ => {}
        }
        Ok(())
    }

    /// Gives the answer that is due, and carries out the waiting commands up to the next search.
    fn advance(&mut self) -> io::Result<()> {
        loop {
            if let Some((request, Some(best))) =
                self.current.take_if(|(asked, best)| best.is_some() && asked.may_be_answered())
            {
                let answer = self.answer(&best, request.go.offers_draw);
                self.out.say(Reply::BestMove(answer))?;
                self.last_answered = Instant::now();
            }
            let (None, Some(engine)) = (&self.current, &mut self.engine) else { return Ok(()) };
            match self.queue.pop_front() {
                None => return Ok(()),
                Some(Waiting::Search(request)) => self.start(request)?,
                Some(Waiting::Other(Command::Quit)) => {
                    self.queue.clear();
                    self.is_quitting = true;
                }
                Some(Waiting::Other(command)) => self.session.execute(command, engine, &mut self.out)?,
            }
        }
    }

    fn start(&mut self, mut request: Request) -> io::Result<()> {
        request.go.complaint.take().map_or(Ok(()), |cause| self.out.say(Reply::Error(cause)))?;
        let wants_static_score = request.go.is_depth_zero() && self.out.dialect == Dialect::Ucci;
        let mut best = Some(Info::unsearched(Score::Centipawns(0), Vec::new()));
        match (&self.session.game, &self.engine) {
            (Some(game), Some(engine)) if wants_static_score => {
                let score = Score::Centipawns(engine.evaluate(game.position()));
                self.out.say(Reply::Line(Info::unsearched(score, Vec::new()), None))?;
            }
            (Some(game), _) => {
                let Some(mut engine) = self.engine.take() else { return Ok(()) };
                let mut limits = self.session.limits(&request.go, game, &mut engine, self.out.dialect, self.out.ranks);
                // The client's clock has run since it sent `go`, unless it was still waiting for an earlier answer.
                limits.started = Some(request.received.max(self.last_answered));
                let job = Job { engine, game: game.clone(), limits, control: request.control.clone() };
                self.jobs.send(job).map_err(|_| io::Error::other("the search thread has ended"))?;
                best = None;
            }
            (None, _) => {}
        }
        self.current = Some((request, best));
        Ok(())
    }

    fn answer(&self, line: &Info, is_draw_offered: bool) -> Answer {
        let (Some(best), Some(game), Some(engine)) = (line.best_move(), &self.session.game, &self.engine) else {
            return Answer::default();
        };
        let remembered = || {
            let mut after = game.position().clone();
            after.play(best).ok().and_then(|()| engine.remembered_move(&Game::new(after)))
        };
        // With most of the pieces on the board, a level game is still worth playing.
        let most_to_accept = if game.position().placements().count() > 22 { -60 } else { 15 };
        let accepts_draw = is_draw_offered && line.score.number() <= most_to_accept;
        Answer { best: Some(best), ponder: line.pv.get(1).copied().or_else(remembered), accepts_draw }
    }
}
