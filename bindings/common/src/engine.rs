//! An engine that takes requests in JSON.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use hanxin::{Book, Control, Game, Review, Tablebase};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limit::{Limit, seconds};
use crate::names::{Language, Notation, Rules};
use crate::records::Tree;
use crate::{Board, Error, Result, from_json, reports};

/// An engine that takes requests in JSON.
pub struct Engine(hanxin::Engine);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Configure(Options),
    NewGame {},
    /// A search `may_be_endless` if the caller can stop it.
    Analyse {
        board: Line,
        limit: Limit,
        multipv: NonZeroUsize,
        may_be_endless: bool,
    },
    Solve {
        board: Line,
        limit: Limit,
    },
    Review {
        game: Tree,
        rules: Rules,
        limit: Limit,
        language: Language,
        notation: Notation,
    },
    BookMove {
        board: Line,
    },
    Evaluate {
        board: Line,
    },
}

/// A position line, and the rules that it is played by.
#[derive(Deserialize)]
struct Line {
    line: String,
    rules: Rules,
}

/// UCI's names are taken too. `move_overhead` is in milliseconds, as it is there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    #[serde(alias = "Threads")]
    threads: Option<usize>,
    #[serde(alias = "Hash")]
    hash: Option<NonZeroUsize>,
    #[serde(alias = "Skill Level")]
    level: Option<NonZeroUsize>,
    #[serde(alias = "UCI_Elo")]
    elo: Option<u32>,
    #[serde(alias = "Seed")]
    seed: Option<u64>,
    #[serde(alias = "Move Overhead")]
    move_overhead: Option<f64>,
    #[serde(alias = "Contempt")]
    contempt: Option<u32>,
    #[serde(alias = "EvalFile")]
    network: Option<PathBuf>,
    #[serde(alias = "BookFile")]
    books: Option<String>,
    #[serde(alias = "TablebasePath")]
    tablebase: Option<String>,
}

impl Engine {
    /// An engine with the usual settings.
    pub fn new() -> Result<Engine> {
        Ok(Engine(hanxin::Engine::with_hash(64)?))
    }

    /// Carries out a `Request`. `listener` is told of each line that a search finds.
    pub fn run(&mut self, request: &str, control: &Control, mut listener: impl FnMut(String)) -> Result<String> {
        let answer = match from_json(request)? {
            Request::Configure(options) => json!(self.configure(options)?),
            Request::NewGame {} => json!(self.0.new_game()),
            Request::Analyse { board, limit, multipv, may_be_endless } => {
                let game = self.set_up(&board)?;
                let position = game.position();
                let limits = if may_be_endless { limit.get(position) } else { limit.bounded(position) }?;
                if multipv.get() > 128 {
                    return Err(Error("multipv: the limit is 128".to_owned()));
                }
                self.0.set_multipv(multipv.get());
                let tell = |info: &_| listener(reports::line(info, position).to_string());
                let lines = self.0.search_with(&game, &limits, control, tell);
                lines.iter().map(|info| reports::line(info, position)).collect()
            }
            Request::Solve { board, limit } => {
                let game = self.set_up(&board)?;
                self.0.set_multipv(1);
                reports::solution(&self.0.solve_with(&game, &limit.get(game.position())?, control))
            }
            Request::Review { game, rules, limit, language, notation } => {
                let record = game.to_record()?;
                let limits = limit.bounded(record.start())?;
                self.0.set_rules(rules.get()?);
                Review::with_control(&mut self.0, record, &limits, control).map_or(Value::Null, |review| {
                    let annotated = review.annotated(language.get(), notation.get());
                    json!({ "moves": reports::judgements(&review), "game": Tree::new(&annotated) })
                })
            }
            Request::BookMove { board } => {
                let game = self.set_up(&board)?;
                json!(self.0.book_move(&game).map(|mv| mv.to_string()))
            }
            Request::Evaluate { board } => json!(self.0.evaluate(Board::new(&board.line)?.position())),
        };
        Ok(answer.to_string())
    }

    fn set_up(&mut self, board: &Line) -> Result<Game> {
        self.0.set_rules(board.rules.get()?);
        Ok(board.line.parse()?)
    }

    fn configure(&mut self, options: Options) -> Result<()> {
        let engine = &mut self.0;
        if let Some(threads) = options.threads {
            engine.set_threads(threads)?;
        }
        if let Some(mebibytes) = options.hash {
            engine.set_hash(mebibytes.get())?;
        }
        if let Some(level) = options.level {
            engine.set_level(Some(level.get()));
        }
        if let Some(elo) = options.elo {
            engine.set_elo(Some(elo));
        }
        if let Some(seed) = options.seed {
            engine.set_seed((seed > 0).then_some(seed));
        }
        if let Some(milliseconds) = options.move_overhead {
            engine.set_move_overhead(seconds(milliseconds / 1000.0)?);
        }
        if let Some(centipawns) = options.contempt {
            engine.set_contempt(centipawns);
        }
        if let Some(path) = options.network {
            engine.load_network(path)?;
        }
        if let Some(paths) = options.books {
            let books = paths.split(';').filter(|path| !path.is_empty()).map(|path| Ok(Book::load(path)?));
            engine.set_books(books.collect::<Result<_>>()?);
        }
        if let Some(folder) = options.tablebase {
            engine.set_tablebase((!folder.is_empty()).then(|| Tablebase::open(folder)).transpose()?);
        }
        Ok(())
    }
}
