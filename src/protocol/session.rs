//! The commands that wait their turn, and the state that they change.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::command::Command;
use super::dialect::Dialect;
use super::go::Go;
use super::options::{Key, Value};
use super::output::Output;
use super::reply::Reply;
use super::{display, path};
use crate::board::{Move, Ranks};
use crate::book::{Book, Randomness};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::rules::{Game, RuleSet, Rules};
use crate::search::{Limits, Pruning, TranspositionTable};
use crate::tablebase::Tablebase;

pub(super) struct Session {
    /// `None` after a bad position, so that no move is given for some other one.
    pub(super) game: Option<Game>,
    banned: Vec<Move>,
    pub(super) is_batch: bool,
    pub(super) shows_wdl: bool,
    is_analysing: bool,
    in_milliseconds: bool,
    /// `None` leaves it to the handshakes.
    uses_book: Option<bool>,
    has_heard_uci: bool,
    /// Under UCCI an empty list of books means none. The built-in one is `<empty>`, which is the advertised default.
    has_no_book: bool,
    has_sought_tables: bool,
    has_move_limit: bool,
    move_limit: u32,
    level: Option<usize>,
    /// While it is set, `elo` takes the place of `level`.
    limits_strength: bool,
    elo: u32,
}

impl Session {
    pub(super) fn new() -> Session {
        Session {
            game: Some(Game::default()),
            banned: Vec::new(),
            is_batch: false,
            shows_wdl: false,
            is_analysing: false,
            in_milliseconds: true,
            uses_book: None,
            has_heard_uci: false,
            has_no_book: false,
            has_sought_tables: false,
            has_move_limit: true,
            move_limit: Rules::DEFAULT_MOVE_LIMIT,
            level: None,
            limits_strength: false,
            elo: super::options::USUAL_ELO,
        }
    }

    /// The limits that `go` sets on a search of `game`, with a book move as the only move if there is one to play.
    pub(super) fn limits(&self, go: &Go, game: &Game, engine: &mut Engine, dialect: Dialect, ranks: Ranks) -> Limits {
        let in_seconds = dialect == Dialect::Ucci && !self.in_milliseconds;
        let limits =
            Limits { banned: self.banned.clone(), ..go.limits(game.position().side_to_move(), ranks, in_seconds) };
        if self.uses_book(dialect) && !go.is_infinite() && !self.is_analysing {
            engine.consult_book(game, limits)
        } else {
            limits
        }
    }

    fn uses_book(&self, dialect: Dialect) -> bool {
        self.uses_book.unwrap_or(self.has_book_by_default(dialect)) && !self.has_no_book
    }

    /// A client that sends both handshakes is asking which the engine knows, and wants searches as under UCI.
    fn has_book_by_default(&self, dialect: Dialect) -> bool {
        dialect == Dialect::Ucci && !self.has_heard_uci
    }

    /// Opens the usual tables, unless some have been chosen. No error may come before the handshake, so it waits until now.
    pub(super) fn seek_tables(&mut self, engine: &mut Engine, out: &mut Output<impl Write>) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_sought_tables, true);
        is_first.then(|| set_tables(engine, None).err()).flatten().map_or(Ok(()), |cause| out.say(Reply::Error(cause)))
    }

    /// Carries out any command but those that start and steer searches.
    pub(super) fn execute(
        &mut self,
        command: Command,
        engine: &mut Engine,
        out: &mut Output<impl Write>,
    ) -> io::Result<()> {
        let reply = match command {
            Command::Handshake(dialect) => {
                out.dialect = dialect;
                self.has_heard_uci |= dialect == Dialect::Uci;
                out.say(Reply::Handshake { uses_book: self.has_book_by_default(dialect) })?;
                // This takes the table's memory now, and not on the clock of the first move.
                engine.new_game();
                Ok(None)
            }
            Command::IsReady => self.seek_tables(engine, out).map(|()| Ok(Some(Reply::ReadyOk)))?,
            Command::SetOption(key, value) => {
                let set = key.parse(&value).and_then(|value| self.set(key, value, engine, out));
                if key == Key::BookFile && set.is_ok() {
                    self.has_no_book = value.is_empty() && out.dialect == Dialect::Ucci;
                }
                set.map(|()| None)
            }
            Command::NewGame => {
                engine.new_game();
                Ok(None)
            }
            Command::Position(line) => {
                let game = line.and_then(|line| Game::parse_line(&line, out.ranks).map_err(|error| error.to_string()));
                (self.game, self.banned) = (None, Vec::new());
                game.map(|game| self.game = Some(game)).map(|()| None)
            }
            Command::BanMoves(words) => {
                let moves = || words.split_whitespace().map(|word| Move::parse(word, out.ranks));
                // Every search goes through the list, so it holds a move once however often that is sent.
                self.banned.extend(moves().flatten());
                self.banned.sort_unstable_by_key(|mv| mv.bits());
                self.banned.dedup();
                moves().find_map(Result::err).map_or(Ok(None), |error| Err(error.to_string()))
            }
            Command::Probe(line) => self.probe(&line, engine.table(), out).map(|()| Ok(None))?,
            Command::Draw => self.describe(|game| display::board(game, engine.settings.rules, out.ranks)),
            Command::Eval => self.describe(|game| display::worths(game, engine, out.ranks)),
            Command::Help => Ok(Some(Reply::Text(display::HELP.lines().map(str::to_owned).collect()))),
            Command::Refused(cause) => Err(cause),
            Command::Go(_) | Command::Stop | Command::PonderHit { .. } | Command::Quit => Ok(None),
        };
        reply.unwrap_or_else(|cause| Some(Reply::Error(cause))).map_or(Ok(()), |reply| out.say(reply))?;
        if self.uses_book(out.dialect) {
            engine.prepare_book();
        }
        Ok(())
    }

    pub(super) fn probe(&self, line: &str, table: &TranspositionTable, out: &mut Output<impl Write>) -> io::Result<()> {
        let game = if line.is_empty() { Ok(self.game.clone()) } else { Game::parse_line(line, out.ranks).map(Some) };
        if let Err(error) = &game {
            out.say(Reply::Error(error.to_string()))?;
        }
        out.say(Reply::PopHash(game.ok().flatten().and_then(|game| table.best_move(&game))))
    }

    fn describe(&self, lines: impl FnOnce(&Game) -> Vec<String>) -> Result<Option<Reply>, String> {
        let game = self.game.as_ref().ok_or("there is no position: the last one was refused")?;
        Ok(Some(Reply::Text(lines(game))))
    }

    fn set(&mut self, key: Key, value: Value, engine: &mut Engine, out: &mut Output<impl Write>) -> Result<(), String> {
        let mut rule_set = engine.settings.rules.set;
        match (key, value) {
            (Key::Milliseconds, Value::Flag(on)) => self.in_milliseconds = on,
            (Key::Batch, Value::Flag(on)) => self.is_batch = on,
            (Key::ShowWdl, Value::Flag(on)) => self.shows_wdl = on,
            (Key::AnalyseMode, Value::Flag(on)) => self.is_analysing = on,
            (Key::OwnBook, Value::Flag(on)) => self.uses_book = Some(on),
            (Key::SixtyMoveRule, Value::Flag(on)) => self.has_move_limit = on,
            (Key::RanksFromOne, Value::Flag(on)) => out.ranks = if on { Ranks::FromOne } else { Ranks::FromZero },
            (Key::Threads, Value::Number(threads)) => {
                let chooses = threads == 0 && out.dialect == Dialect::Ucci;
                let threads =
                    if chooses { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
                engine.set_threads(threads).map_err(|error| error.to_string())?;
            }
            (Key::Hash, Value::Number(size)) => {
                let size = if size == 0 && out.dialect == Dialect::Ucci { Engine::DEFAULT_HASH } else { size };
                engine.set_hash(size).map_err(|error| error.to_string())?;
            }
            (Key::MultiPv, Value::Number(lines)) => engine.set_multipv(lines),
            (Key::SkillLevel, Value::Number(level)) => self.level = Some(level),
            (Key::LimitStrength, Value::Flag(on)) => self.limits_strength = on,
            (Key::Elo, Value::Number(elo)) => self.elo = elo as u32,
            (Key::Seed, Value::Number(seed)) => engine.set_seed((seed > 0).then_some(seed as u64)),
            (Key::MoveOverhead, Value::Number(time)) => engine.set_move_overhead(Duration::from_millis(time as u64)),
            (Key::Contempt, Value::Number(score)) => engine.set_contempt(score as u32),
            (Key::MoveLimit, Value::Number(plies)) => self.move_limit = plies as u32,
            (Key::RepetitionRule, Value::Choice(name)) => {
                rule_set = RuleSet::ALL[RuleSet::OPTION_NAMES.iter().position(|&known| known == name).unwrap_or(0)];
            }
            (Key::Pruning, Value::Choice(name)) => {
                engine.set_pruning(level(name, [Pruning::None, Pruning::Small, Pruning::Medium, Pruning::Large]));
            }
            (Key::Randomness, Value::Choice(name)) => {
                let levels = [Randomness::None, Randomness::Small, Randomness::Medium, Randomness::Large];
                engine.books.randomness = level(name, levels);
            }
            (Key::EvalFile, Value::Text(b"")) => engine.set_network(Network::embedded()),
            (Key::EvalFile, Value::Text(name)) => {
                engine.load_network(path::decode(name)).map_err(|error| error.to_string())?;
            }
            (Key::BookFile, Value::Text(names)) => {
                let names = names.split(|&byte| byte == b';').map(<[u8]>::trim_ascii).filter(|name| !name.is_empty());
                let (books, errors): (Vec<_>, Vec<_>) =
                    names.map(|name| Book::load(path::decode(name))).partition(Result::is_ok);
                if errors.is_empty() || !books.is_empty() {
                    engine.set_books(books.into_iter().flatten().collect());
                }
                errors.into_iter().try_for_each(|book| book.map(drop)).map_err(|error| error.to_string())?;
            }
            (Key::TablebasePath, Value::Text(name)) => {
                self.has_sought_tables = true;
                set_tables(engine, (!name.is_empty()).then(|| path::decode(name)).as_deref())?;
            }
            (Key::LogFile, Value::Text(b"")) => out.log = None,
            (Key::LogFile, Value::Text(name)) => out.log = Some(open_log(name)?),
            (Key::ClearHash | Key::NewGame, _) => engine.new_game(),
            // `Ponder` only tells the engine what the client will do, and there is one variant.
            _ => {}
        }
        if matches!(key, Key::SkillLevel | Key::LimitStrength | Key::Elo) {
            if self.limits_strength { engine.set_elo(Some(self.elo)) } else { engine.set_level(self.level) }
        }
        engine.set_rules(Rules::new(rule_set).with_move_limit(self.has_move_limit.then_some(self.move_limit)));
        Ok(())
    }
}

/// A table that is damaged is left out, and named.
fn set_tables(engine: &mut Engine, folder: Option<&Path>) -> Result<(), String> {
    let (tables, refused) = Tablebase::find(folder).map_err(|error| error.to_string())?;
    let is_empty = tables.is_none();
    engine.set_tablebase(tables);
    match (refused.first(), folder) {
        (Some(error), _) => Err(error.to_string()),
        (None, Some(folder)) if is_empty => Err(format!("{} holds no tables", folder.display())),
        _ => Ok(()),
    }
}

fn level<T: Copy>(name: &str, levels: [T; 4]) -> T {
    levels[["none", "small", "medium"].iter().position(|&known| known == name).unwrap_or(3)]
}

fn open_log(name: &[u8]) -> Result<File, String> {
    let path = path::decode(name);
    // Opening a pipe could wait for ever.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(format!("{}: not a file", path.display()));
    }
    File::options().create(true).append(true).open(&path).map_err(|error| format!("{}: {error}", path.display()))
}
