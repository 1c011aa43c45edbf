//! One search on all threads. They search the same tree, and help each other only through the table.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::clock::Timer;
use super::root::RootMove;
use super::score::is_decisive;
use super::table::Entry;
use super::worker::Worker;
use super::{Bound, Control, Info, Limits, Memory, Pruning, Score, Table};
use crate::board::Move;
use crate::cpu::with_best_cpu;
use crate::rules::{Game, Rules};

/// More threads than this would only starve the leader, which alone ends the search.
static MOST_HELPERS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, |processors| 8 * processors.get()));

/// The options that shape every search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) multipv: usize,
    pub(crate) pruning: Pruning,
    /// What a move costs on the clock outside the engine.
    pub(crate) overhead: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { rules: Rules::default(), multipv: 1, pruning: Pruning::Large, overhead: Duration::from_millis(10) }
    }
}

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) settings: &'a Settings,
    pub(super) control: &'a Control,
    pub(super) table: &'a Table,
    pub(super) timer: Timer,
    pub(super) rules: Rules,
    /// The sixteenths of the move limit that one ply is, times 4,096.
    pub(super) staleness_per_ply: u32,
    pub(super) nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(
        game: &'a Game,
        limits: &'a Limits,
        settings: &'a Settings,
        control: &'a Control,
        table: &'a Table,
    ) -> Shared<'a> {
        let rules = game.rules_from_here(settings.rules);
        Shared {
            game,
            limits,
            settings,
            control,
            table,
            timer: Timer::new(limits, settings.overhead),
            rules,
            staleness_per_ply: rules.move_limit.map_or(0, |limit| (16 << 12) / limit.max(1)),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.finished.load(Relaxed)
            || self.control.is_stopped()
            || (!self.control.is_pondering() && self.timer.is_out())
    }

    fn infos(&self, lines: &[RootMove], hash_full: u32) -> Vec<Info> {
        let (nodes, time) = (self.nodes.load(Relaxed), self.timer.elapsed());
        let info = |(root, multipv): (&RootMove, usize)| Info {
            multipv,
            depth: root.line.depth.max(1) as u32,
            selective_depth: root.line.selective_depth.max(1) as u32,
            score: Score::of(root.line.score),
            bound: root.line.bound,
            pv: [&[root.mv], &root.line.replies[..]].concat(),
            nodes,
            time,
            hash_full,
        };
        lines.iter().zip(1..).map(info).collect()
    }
}

/// Whoever is told of the search's progress.
pub(super) struct Reporter<'a> {
    listener: Option<&'a mut dyn FnMut(&Info)>,
    last: Vec<Info>,
}

impl Reporter<'_> {
    /// Reports lines, unless nothing has changed since the last report.
    pub(super) fn report(&mut self, shared: &Shared, lines: &[RootMove]) {
        let Some(listener) = &mut self.listener else { return };
        let infos = shared.infos(lines, shared.table.fullness());
        let is_same = |(new, old): (&Info, &Info)| *new == Info { time: new.time, ..old.clone() };
        if self.last.is_empty() || !infos.iter().zip(&self.last).all(is_same) {
            infos.iter().for_each(listener);
            self.last = infos;
        }
    }
}

/// The moves that the limits leave to choose from.
fn root_moves(game: &Game, limits: &Limits, settings: &Settings) -> Vec<RootMove> {
    let mut moves = game.position().legal_list();
    moves.retain_from(0, |mv| !limits.banned.contains(&mv));
    if moves.iter().any(|mv| limits.only.contains(mv)) {
        moves.retain_from(0, |mv| limits.only.contains(&mv));
    }
    // A forfeit scores above a mate, but only playing on leaves the opponent a mistake to make.
    let is_playing = settings.multipv == 1 && settings.pruning != Pruning::None;
    if is_playing && !game.history().keys_seen_twice().is_empty() {
        let mut allowed = moves.clone();
        allowed.retain_from(0, |mv| game.forfeit(mv, settings.rules.set).is_none());
        moves = if allowed.is_empty() { moves } else { allowed };
    }
    moves.iter().copied().map(RootMove::new).collect()
}

/// Searches on a thread for each `Memory`, and returns the best lines, of which there is always at least one.
pub(crate) fn search(
    (game, limits, control): (&Game, &Limits, &Control),
    settings: &Settings,
    table: &mut Table,
    (leader, helpers): (&mut Memory, &mut [Memory]),
    listener: Option<&mut dyn FnMut(&Info)>,
) -> Vec<Info> {
    let mut moves = root_moves(game, limits, settings);
    if moves.is_empty() {
        let info = Info::unsearched(Score::Mate(0), Vec::new());
        listener.into_iter().for_each(|listener| listener(&info));
        return vec![info];
    }
    table.grow_older();
    let shared = &Shared::new(game, limits, settings, control, table);
    let mut reporter = Reporter { listener: listener.map(|listener| listener as _), last: Vec::new() };
    let others: Vec<RootMove> = thread::scope(|scope| {
        // A thread that the system refuses, or that there is no time left to start, is done without.
        let spawned: Vec<_> = helpers
            .iter_mut()
            .take(*MOST_HELPERS)
            .take_while(|_| !shared.is_over())
            .map_while(|memory| {
                let mut moves = moves.clone();
                let work = move || {
                    run(shared, memory, &mut moves, None);
                    moves.swap_remove(0)
                };
                thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work).ok()
            })
            .collect();
        run(shared, leader, &mut moves, Some(&mut reporter));
        shared.finished.store(true, Relaxed);
        spawned.into_iter().filter_map(|thread| thread.join().ok()).collect()
    });
    moves.truncate(settings.multipv.max(1));
    if settings.multipv <= 1 && limits.depth.is_none() {
        moves[0] = others.into_iter().fold(moves[0].clone(), more_convincing);
    }
    remember(shared, &moves[0]);
    reporter.report(shared, &moves);
    if reporter.last.is_empty() { shared.infos(&moves, 0) } else { reporter.last }
}

fn run(shared: &Shared, memory: &mut Memory, moves: &mut [RootMove], reporter: Option<&mut Reporter>) {
    let mut worker = Worker::new(shared, memory);
    with_best_cpu!(|cpu| worker.deepen(cpu, moves, reporter));
    worker.publish_nodes();
}

/// Of two threads' best moves, the one to play.
fn more_convincing(held: RootMove, other: RootMove) -> RootMove {
    let (old, new) = (&held.line, &other.line);
    let is_better = if is_decisive(old.score) || is_decisive(new.score) {
        new.score > old.score && new.score > 0
    } else {
        new.depth > old.depth || (new.depth == old.depth && new.score > old.score)
    };
    if is_better && new.bound != Bound::Upper { other } else { held }
}

/// Leaves the best move in the table, for the next search of this position to try first.
fn remember(shared: &Shared, best: &RootMove) {
    let (score, eval) = (super::score::UNKNOWN, super::score::UNKNOWN);
    let entry = Entry { mv: best.mv, score, eval, depth: best.line.depth, bound: 0, was_pv: true };
    shared.table.probe(shared.game.position().key()).1.store(entry);
}

impl Table {
    /// The move that the table holds for a position, for UCCI's `probe`.
    pub(crate) fn best_move(&self, game: &Game) -> Option<Move> {
        self.probe(game.position().key()).0.map(|entry| entry.mv).filter(|&mv| game.position().is_legal(mv))
    }
}
