//! Making a book from games: counting their moves, weighing them, and checking them with the engine.

use std::collections::HashSet;
use std::thread;

use anyhow::ensure;

use crate::analysis::EngineConfig;
use crate::board::{Move, Position};
use crate::book::{Book, BookMove, Mirrored};
use crate::engine::Engine;
use crate::rules::{Game, Outcome, Rules};
use crate::runs::{Inputs, Observer, Order, map_scoped};
use crate::search::Limits;

/// A move's results are believed as if it had this many more games, all as good as its position's.
const PRIOR_GAMES: f64 = 12.0;
/// Scoring 10% more than its position's other moves makes a move e^0.4 times as heavy.
const REWARD: f64 = 4.0;

pub(crate) struct Recipe {
    /// How many plies of each game count.
    pub(crate) depth: usize,
    pub(crate) least_games: u64,
    pub(crate) check: Option<Check>,
}

/// The book of the games in some files, with a line that sums it up.
pub(crate) fn build(inputs: &Inputs, recipe: &Recipe, observer: &dyn Observer) -> anyhow::Result<(Book, String)> {
    let (mut builder, mut games) = (BookBuilder::default(), 0_u64);
    observer.begin(None, "games");
    for entry in inputs.entries() {
        let entry = match entry {
            // A book that lacks a whole file would pass for a good one.
            Err(error) if error.is_io() => return Err(error.into()),
            entry => entry.inspect_err(|error| observer.problem(error)),
        };
        let Ok(entry) = entry else { continue };
        entry.warnings().iter().for_each(|warning| observer.warn(warning));
        let record = entry.record();
        builder.add(record.start(), record.moves().take(recipe.depth), record.result());
        games += 1;
        observer.advance(1);
    }
    let mut book = builder.into_book(recipe.least_games);
    let (positions, least) = (positions(&book), recipe.least_games.max(1));
    ensure!(!positions.is_empty(), "no move was played in {least} or more of the {games} games, so there is no book");
    let mut summary = format!("{} positions from {games} games", positions.len());
    if let Some(check) = &recipe.check {
        summary += &format!("; {} moves refuted", check.apply(&mut book, &positions, observer)?);
    }
    Ok((book, summary))
}

/// The moves of the games so far.
#[derive(Default)]
struct BookBuilder {
    book: Book,
    root_keys: HashSet<u64>,
    /// Positions that are their own mirror image.
    symmetric: HashSet<u64>,
}

impl BookBuilder {
    /// Counts a game's first plies, up to any repetition. A game with no result counts as drawn.
    fn add(&mut self, start: &Position, moves: impl Iterator<Item = Move>, result: Option<Outcome>) {
        let (mut at, mut seen) = (Mirrored::new(start), Vec::new());
        if self.root_keys.insert(at.key()) {
            self.book.roots.push(start.clone());
        }
        for mv in moves {
            if seen.contains(&at.key()) {
                return;
            }
            seen.push(at.key());
            if at.is_symmetric() {
                self.symmetric.insert(at.key());
            }
            let column = match result {
                Some(Outcome::Win(color)) => 2 * usize::from(color != at.position.side_to_move()),
                _ => 1,
            };
            let (stored, entries) = (at.orient(mv), self.book.entries.entry(at.key()).or_default());
            let index = entries.iter().position(|entry| entry.mv == stored).unwrap_or_else(|| {
                entries.push(BookMove { mv: stored, weight: 0, results: [0; 3] });
                entries.len() - 1
            });
            entries[index].results[column] = entries[index].results[column].saturating_add(1);
            at.make(mv);
        }
    }

    /// The book of the moves that were played in at least `least_games` games.
    fn into_book(self, least_games: u64) -> Book {
        let BookBuilder { mut book, symmetric, .. } = self;
        book.entries.retain(|key, moves| {
            if symmetric.contains(key) {
                merge_mirror_images(moves);
            }
            let usual =
                moves.iter().map(BookMove::points).sum::<f64>() / moves.iter().map(BookMove::games).sum::<u64>() as f64;
            moves.retain(|entry| entry.games() >= least_games);
            for entry in moves.iter_mut() {
                let games = entry.games() as f64;
                let believed = (entry.points() + PRIOR_GAMES * usual) / (games + PRIOR_GAMES);
                entry.weight = ((games * (REWARD * (believed - usual)).exp()).round() as u32).max(1);
            }
            !moves.is_empty()
        });
        book.roots.retain(|root| book.entries.contains_key(&Mirrored::new(root).key()));
        book
    }
}

/// Adds each move's games to its mirror image's, if that is the more usual way to play it.
fn merge_mirror_images(moves: &mut Vec<BookMove>) {
    moves.sort_by_key(|entry| std::cmp::Reverse((entry.games(), entry.mv.bits())));
    for entry in std::mem::take(moves) {
        match moves.iter_mut().find(|kept| kept.mv == entry.mv.mirrored()) {
            Some(kept) => kept.results = std::array::from_fn(|n| kept.results[n].saturating_add(entry.results[n])),
            None => moves.push(entry),
        }
    }
}

/// How the engine checks a book.
pub(crate) struct Check {
    pub(crate) nodes: u64,
    /// A move is refuted if it scores this much below the engine's choice.
    pub(crate) margin: i32,
    pub(crate) rules: Rules,
    pub(crate) jobs: usize,
}

/// Every position that the book's lines reach and that has moves, once.
pub(super) fn positions(book: &Book) -> Vec<Mirrored> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut unvisited: Vec<Mirrored> = book.roots.iter().map(Mirrored::new).collect();
    while let Some(at) = unvisited.pop() {
        if book.entries.contains_key(&at.key()) && seen.insert(at.key()) {
            unvisited.extend(book.moves_at(&at).iter().map(|entry| at.after(entry.mv)));
            found.push(at);
        }
    }
    found
}

impl Check {
    /// Drops the moves of `positions` that the engine refutes, and returns their number. One that the book has an
    /// answer to stays, with weight 0, since an opponent may play it.
    fn apply(&self, book: &mut Book, positions: &[Mirrored], observer: &dyn Observer) -> anyhow::Result<usize> {
        observer.begin(Some(positions.len() as u64), "positions checked");
        let engines =
            EngineConfig { jobs: self.jobs, threads: 1, hash: 16, rules: self.rules, tablebase: None, other: None }
                .start()?;
        let refuted: Vec<Vec<Move>> = thread::scope(|scope| {
            let check = |engine: &mut Engine, at| self.refuted(engine, book, at);
            let checked = map_scoped(scope, Order::OfTasks, engines, positions.iter(), check)?;
            checked.inspect(|_| observer.advance(1)).collect::<anyhow::Result<_>>()
        })?;
        for (at, moves) in positions.iter().zip(&refuted) {
            for &mv in moves {
                let has_answers = book.entries.contains_key(&at.after(mv).key());
                book.entries.entry(at.key()).or_default().retain_mut(|entry| {
                    let is_refuted = entry.mv == at.orient(mv);
                    entry.weight *= u32::from(!is_refuted);
                    !is_refuted || has_answers
                });
            }
        }
        book.entries.retain(|_, moves| !moves.is_empty());
        Ok(refuted.iter().map(Vec::len).sum())
    }

    fn refuted(&self, engine: &mut Engine, book: &Book, at: &Mirrored) -> Vec<Move> {
        let (game, limits) = (Game::new(at.position.clone()), Limits::nodes(self.nodes));
        engine.start_afresh(&Limits::nodes(self.nodes.saturating_mul(2)));
        let best = engine.search(&game, &limits).swap_remove(0);
        let mut moves: Vec<Move> = book.moves_at(at).iter().map(|entry| entry.mv).collect();
        moves.retain(|&mv| {
            let alone = Limits { only: vec![mv], depth: Some(best.depth), ..limits.clone() };
            best.best_move() != Some(mv)
                && engine.search(&game, &alone)[0].score.number() < best.score.number().saturating_sub(self.margin)
        });
        moves
    }
}
