//! The engine: it owns the table, the threads' memories, the network and the options, and runs searches.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Move, Position};
use crate::book::{Book, Shelf};
use crate::nnue::{Network, NetworkError};
use crate::rules::{Game, Rules};
use crate::search::{self, Control, Info, Limits, Memory, Pruning, Settings, Skill, Solution, Solver, Table};

/// Why the engine refused a setting. It keeps the one that it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The table cannot be that large.
    #[error("cannot allocate {0} MiB for the table: {1}")]
    Hash(usize, io::Error),
    /// There cannot be that many threads.
    #[error("cannot have {0} threads: the limit is 1,024, and each needs 3 MiB")]
    Threads(usize),
    /// There is no memory for even one thread.
    #[error("cannot allocate the 3 MiB that a search needs")]
    Memory,
    /// A network file is missing or is not ours.
    #[error("{path}: {1}", path = .0.display())]
    Network(PathBuf, NetworkError),
}

/// A xiangqi engine. What it learns in one search speeds up the next, until [`Engine::new_game`].
pub struct Engine {
    table: Table,
    leader: Memory,
    helpers: Vec<Memory>,
    network: Arc<Network>,
    pub(crate) settings: Settings,
    pub(crate) shelf: Shelf,
    /// `None` is full strength.
    pub(crate) skill: Option<Skill>,
}

impl Engine {
    pub(crate) const DEFAULT_HASH: usize = 64;
    pub(crate) const MOST_THREADS: usize = 1024;
    pub(crate) const MOST_LINES: usize = 128;

    /// An engine with one thread, a table of 64 MiB and the built-in network.
    ///
    /// # Panics
    ///
    /// If there is no memory for it. [`Engine::with_hash`] returns an error instead.
    pub fn new() -> Engine {
        Engine::with_hash(Self::DEFAULT_HASH).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The same with a table of this many MiB.
    pub fn with_hash(mebibytes: usize) -> Result<Engine, EngineError> {
        let network = Network::embedded();
        Ok(Engine {
            table: allocate(mebibytes)?,
            leader: Memory::new(Arc::clone(&network)).ok_or(EngineError::Memory)?,
            helpers: Vec::new(),
            network,
            settings: Settings::default(),
            shelf: Shelf::new(),
            skill: None,
        })
    }

    /// Replaces the table with an empty one of this many MiB.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), EngineError> {
        self.table = allocate(mebibytes)?;
        // Taking the memory now keeps that off the clock of the first search.
        self.table.clear(usize::MAX);
        Ok(())
    }

    /// Sets how many threads search, up to 1,024. With one, a search to a depth or node limit is deterministic.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if threads > Self::MOST_THREADS {
            return Err(EngineError::Threads(threads));
        }
        let more: Option<Vec<Memory>> =
            (self.helpers.len() + 1..threads).map(|_| Memory::new(Arc::clone(&self.network))).collect();
        self.helpers.extend(more.ok_or(EngineError::Threads(threads))?);
        self.helpers.truncate(threads.saturating_sub(1));
        Ok(())
    }

    /// Sets how many of the best moves get a line of their own, from 1 to 128.
    pub fn set_multipv(&mut self, lines: usize) {
        self.settings.multipv = lines.clamp(1, Self::MOST_LINES);
    }

    /// Sets the rules that the search plays by.
    pub fn set_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.settings.rules, rules) != rules {
            self.new_game();
        }
    }

    pub(crate) fn set_pruning(&mut self, pruning: Pruning) {
        if std::mem::replace(&mut self.settings.pruning, pruning) != pruning {
            self.new_game();
        }
    }

    /// Uses the network in a file that `hanxin train fit` wrote.
    pub fn load_network(&mut self, path: impl AsRef<Path>) -> Result<(), EngineError> {
        let path = path.as_ref();
        self.set_network(Arc::new(Network::load(path).map_err(|cause| EngineError::Network(path.to_owned(), cause))?));
        Ok(())
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        for memory in self.helpers.iter_mut().chain([&mut self.leader]) {
            memory.set_network(Arc::clone(&network));
        }
        self.network = network;
        self.new_game();
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.forget(usize::MAX);
    }

    /// Forgets all earlier searches, and uses only as much of the table as a search within `limits` can fill. That
    /// makes it quick enough to do before each of many short searches.
    pub(crate) fn start_afresh(&mut self, limits: &Limits) {
        let by_depth = limits.depth.map(|depth| (self.settings.multipv as u64) << (depth.min(40) + 9));
        let by_time = limits.move_time.map(|time| (time.as_secs_f64() * 2e6 * (self.helpers.len() + 1) as f64) as u64);
        let nodes = by_depth.into_iter().chain(by_time).chain(limits.nodes).min().unwrap_or(u64::MAX);
        self.forget(usize::try_from(nodes.max(256).saturating_mul(32)).unwrap_or(usize::MAX));
    }

    fn forget(&mut self, table_bytes: usize) {
        self.table.clear(table_bytes);
        self.helpers.iter_mut().chain([&mut self.leader]).for_each(Memory::clear);
    }

    /// The network's score for the side to move, in centipawns, with no search.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.network.evaluate(position)
    }

    /// Searches the game's last position, and returns the best lines, best first.
    ///
    /// There is always at least one. If no move can be played it has no moves, and its score is `Mate(0)`.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Vec<Info> {
        self.run(game, limits, &Control::new(), None)
    }

    /// The same, but another thread can stop it through `control`, and `listener` is told of each line as it is found.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut listener: impl FnMut(&Info),
    ) -> Vec<Info> {
        self.run(game, limits, control, Some(&mut listener))
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        listener: Option<&mut dyn FnMut(&Info)>,
    ) -> Vec<Info> {
        let is_bounded = limits.is_timed() || limits.depth.is_some() || limits.nodes.is_some();
        if let Some(skill) = self.skill.filter(|_| is_bounded && limits.mate.is_none() && self.settings.multipv == 1) {
            let lines = Vec::from_iter(self.play_weakly(skill, game, limits, control));
            listener.into_iter().for_each(|listener| lines.iter().for_each(listener));
            return lines;
        }
        let is_plain = limits.only.is_empty() && limits.banned.is_empty() && self.settings.multipv == 1;
        if limits.mate.is_none() || !is_plain {
            return self.deepen(game, limits, control, listener);
        }
        let mut limits = Limits { started: limits.started.or_else(|| Some(Instant::now())), ..limits.clone() };
        let solution = Solver::new(game, &limits, control, self.settings.rules, self.table.bytes()).prove();
        if solution.line.is_empty() {
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(solution.nodes));
            return self.deepen(game, &limits, control, listener);
        }
        listener.into_iter().for_each(|listener| listener(&solution.info()));
        vec![solution.info()]
    }

    fn play_weakly(&mut self, skill: Skill, game: &Game, limits: &Limits, control: &Control) -> Option<Info> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(0));
        let mut limits = skill.narrow(limits);
        let hasty = skill.hasty_move((game, &limits, self.settings.rules), |after| self.evaluate(after), &mut rng);
        limits.only.extend(hasty);
        self.settings.multipv = skill.candidates;
        let lines = self.deepen(game, &limits, control, None);
        self.settings.multipv = 1;
        skill.choose(lines, &mut rng)
    }

    /// Looks for the shortest mate, whatever came before.
    pub(crate) fn solve(&mut self, game: &Game, limits: &Limits) -> Solution {
        let (control, mut is_fresh) = (Control::new(), false);
        Solver::new(game, limits, &control, self.settings.rules, self.table.bytes()).solve(|game, limits| {
            if !std::mem::replace(&mut is_fresh, true) {
                self.start_afresh(limits);
            }
            self.deepen(game, limits, &control, None).swap_remove(0)
        })
    }

    fn deepen(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        listener: Option<&mut dyn FnMut(&Info)>,
    ) -> Vec<Info> {
        let memories = (&mut self.leader, &mut self.helpers[..]);
        search::search((game, limits, control), &self.settings, &mut self.table, memories, listener)
    }

    /// Narrows a search for a move to play to a book move, if there is one. A glance at it still gives a score and a line.
    pub(crate) fn consult_book(&mut self, game: &Game, limits: Limits) -> Limits {
        if self.settings.multipv > 1 || !limits.only.is_empty() || limits.mate.is_some() {
            return limits;
        }
        match self.shelf.choose(game, self.settings.rules, &limits.banned) {
            Some(mv) => Limits { only: vec![mv], depth: Some(limits.depth.unwrap_or(u32::MAX).min(4)), ..limits },
            None => limits,
        }
    }

    /// Reads the built-in book now, rather than on the clock of the first move.
    pub(crate) fn prepare_book(&self) {
        if self.shelf.books.is_empty() {
            Book::built_in();
        }
    }

    /// The move that earlier searches found best in a position, if the table still has it.
    pub(crate) fn remembered_move(&self, game: &Game) -> Option<Move> {
        self.table.best_move(game)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

fn allocate(mebibytes: usize) -> Result<Table, EngineError> {
    let bytes = mebibytes.max(1).checked_mul(1 << 20).ok_or_else(|| io::Error::from(io::ErrorKind::OutOfMemory));
    bytes.and_then(Table::new).map_err(|cause| EngineError::Hash(mebibytes, cause))
}
