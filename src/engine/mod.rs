//! The engine: it owns the TT, each thread's data, the network, the books, the endgame tables and the options, and runs searches.

mod background;
mod openings;
mod searching;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use background::Search;

use crate::board::Position;
use crate::book::Books;
use crate::nnue::{Network, NetworkError};
use crate::rules::Rules;
use crate::search::{Helper, Limits, Pruning, Settings, Skill, ThreadData, TranspositionTable};
use crate::tablebase::Tablebase;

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
///
/// ```
/// use hanxin::{Engine, Game, Limits};
///
/// let mut engine = Engine::with_hash(16)?;
/// engine.set_multipv(2);
/// let lines = engine.search(&Game::default(), &Limits::depth(6));
/// assert!(lines[0].score >= lines[1].score);
/// # Ok::<(), hanxin::EngineError>(())
/// ```
pub struct Engine {
    tt: Arc<TranspositionTable>,
    leader: ThreadData,
    helpers: Vec<Helper>,
    network: Arc<Network>,
    pub(crate) settings: Settings,
    pub(crate) books: Books,
    /// `None` is full strength.
    pub(crate) skill: Option<Skill>,
    seed: Option<u64>,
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
            tt: allocate(mebibytes)?,
            leader: ThreadData::new(Arc::clone(&network)).ok_or(EngineError::Memory)?,
            helpers: Vec::new(),
            network,
            settings: Settings::default(),
            books: Books::new(),
            skill: None,
            seed: None,
        })
    }

    /// Replaces the table with an empty one of this many MiB.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), EngineError> {
        self.tt = allocate(mebibytes)?;
        // Taking the memory now keeps that off the clock of the first search.
        self.clear_table(usize::MAX);
        Ok(())
    }

    /// Sets how many threads search, up to 1,024. With one, a search to a depth or node limit is deterministic.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if threads > Self::MOST_THREADS {
            return Err(EngineError::Threads(threads));
        }
        let more: Option<Vec<Helper>> = (self.helpers.len() + 1..threads)
            .map(|_| ThreadData::new(Arc::clone(&self.network)).map(Helper::new))
            .collect();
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

    /// Sets how well it plays, from 1 for a beginner to 7, or `None` for full strength, as is any higher level.
    ///
    /// A level acts on a search for one line that has a limit. Such a search makes mistakes at random.
    #[doc(alias = "skill")]
    pub fn set_level(&mut self, level: Option<usize>) {
        self.skill = level.and_then(Skill::of_level);
    }

    /// Sets how well it plays as a rating, from 200 for a child's first games up to 3,400, which is full strength, as is
    /// `None`. It takes the place of [`Engine::set_level`], and acts on the same searches.
    ///
    /// ```
    /// use hanxin::{Engine, Game, Limits};
    ///
    /// let mut engine = Engine::with_hash(1)?;
    /// engine.set_elo(Some(800));
    /// assert!(engine.search(&Game::default(), &Limits::depth(20))[0].depth < 5);
    /// # Ok::<(), hanxin::EngineError>(())
    /// ```
    #[doc(alias = "UCI_Elo", alias = "UCI_LimitStrength")]
    pub fn set_elo(&mut self, rating: Option<u32>) {
        self.skill = rating.and_then(Skill::of_elo);
    }

    /// With a seed, play below full strength makes the same mistakes whenever a game takes the same course.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Sets what a move costs on the clock outside the engine, up to five seconds. It is 10 ms at first.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.settings.overhead = overhead.min(Duration::from_secs(5));
    }

    /// Sets how much worse than level it will stand, in a game on the clock, rather than repeat moves or trade down to a
    /// draw. It is in centipawns up to 200, and 60 at first.
    pub fn set_contempt(&mut self, centipawns: u32) {
        self.settings.contempt = centipawns.min(200) as i32;
    }

    /// Sets the endgame tables, of which it has none at first. A level below full strength does not use them.
    #[doc(alias = "SyzygyPath", alias = "TablebasePath")]
    pub fn set_tablebase(&mut self, tables: Option<Tablebase>) {
        self.settings.tablebase = tables;
    }

    pub(crate) fn set_pruning(&mut self, pruning: Pruning) {
        if std::mem::replace(&mut self.settings.pruning, pruning) != pruning {
            self.new_game();
        }
    }

    /// Uses the network in a file that `hanxin train` wrote.
    pub fn load_network(&mut self, path: impl AsRef<Path>) -> Result<(), EngineError> {
        let path = path.as_ref();
        self.set_network(Arc::new(Network::load(path).map_err(|cause| EngineError::Network(path.to_owned(), cause))?));
        Ok(())
    }

    /// The same for the content of such a file.
    pub fn load_network_bytes(&mut self, bytes: &[u8]) -> Result<(), NetworkError> {
        Network::from_bytes(bytes).map(|network| self.set_network(Arc::new(network)))
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        for data in self.helpers.iter_mut().map(Helper::data).chain([&mut self.leader]) {
            data.set_network(Arc::clone(&network));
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

    fn forget(&mut self, tt_bytes: usize) {
        self.clear_table(tt_bytes);
        self.helpers.iter_mut().map(Helper::data).chain([&mut self.leader]).for_each(ThreadData::clear);
    }

    fn clear_table(&mut self, bytes: usize) {
        self.helpers.iter_mut().for_each(Helper::join);
        Arc::get_mut(&mut self.tt).expect("the table is shared only during a search").clear(bytes);
    }

    /// The network's score for the side to move, in centipawns, with no search.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.network.evaluate(position)
    }

    /// Another thread may look into it during a search, and must let go of it afterwards.
    pub(crate) fn table(&self) -> &Arc<TranspositionTable> {
        &self.tt
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

fn allocate(mebibytes: usize) -> Result<Arc<TranspositionTable>, EngineError> {
    let bytes = mebibytes.max(1).checked_mul(1 << 20).ok_or_else(|| io::Error::from(io::ErrorKind::OutOfMemory));
    bytes.and_then(TranspositionTable::new).map(Arc::new).map_err(|cause| EngineError::Hash(mebibytes, cause))
}
