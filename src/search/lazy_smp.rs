//! Lazy SMP: all threads search the same tree, and help each other only through the TT.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::root_move::RootMove;
use super::score::is_decisive;
use super::shared::Shared;
use super::tt::Entry;
use super::worker::Worker;
use super::{Bound, Control, Info, Limits, Pruning, Score, Settings, ThreadData, TranspositionTable};
use crate::board::Move;
use crate::platform::cpu::with_best_cpu;
use crate::rules::{Game, Referee};

/// For a thread that searches, which recurses deeply.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// More threads than this would only starve the leader, which alone ends the search.
static MOST_HELPERS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, |processors| 8 * processors.get()));

/// Whoever is told of the search's progress.
pub(super) struct Reporter<'a> {
    listener: Option<&'a mut dyn FnMut(&Info)>,
    last: Vec<Info>,
}

impl Reporter<'_> {
    /// Reports lines, unless nothing has changed since the last report.
    pub(super) fn report(&mut self, shared: &Shared, lines: &[RootMove]) {
        let Some(listener) = &mut self.listener else { return };
        let infos = shared.infos(lines, shared.tt.hashfull());
        let is_same = |(new, old): (&Info, &Info)| *new == Info { time: new.time, ..old.clone() };
        if self.last.is_empty() || !infos.iter().zip(&self.last).all(is_same) {
            infos.iter().for_each(listener);
            self.last = infos;
        }
    }
}

/// The moves that the limits leave to choose from.
fn root_moves(&Shared { game, limits, settings, ref probing, .. }: &Shared) -> Vec<RootMove> {
    let mut moves = game.position().legal_list();
    moves.retain_from(0, |mv| !limits.banned.contains(&mv));
    if moves.iter().any(|mv| limits.only.contains(mv)) {
        moves.retain_from(0, |mv| limits.only.contains(&mv));
    }
    // A forfeit scores above a mate, but only playing on leaves the opponent a mistake to make. Self-play needs only scores.
    let is_playing = settings.multipv == 1 && settings.pruning != Pruning::None && limits.soft_nodes.is_none();
    let mut referee = Referee::new(settings.rules.set);
    if is_playing && referee.may_forfeit(game.history()) {
        let mut allowed = moves.clone();
        allowed.retain_from(0, |mv| referee.forfeit(game.history(), mv).is_none());
        moves = if allowed.is_empty() { moves } else { allowed };
    }
    if let Some(probing) = probing.as_ref().filter(|_| settings.multipv == 1) {
        probing.keep_best(&mut moves);
    }
    moves.iter().copied().map(RootMove::new).collect()
}

/// Searches on a thread for each `ThreadData`, and returns the best lines, of which there is always at least one.
pub(crate) fn search(
    (game, limits, control): (&Game, &Limits, &Control),
    settings: &Settings,
    tt: &TranspositionTable,
    (leader, helpers): (&mut ThreadData, &mut [ThreadData]),
    listener: Option<&mut dyn FnMut(&Info)>,
) -> Vec<Info> {
    let shared = &Shared::new(game, limits, settings, control, tt);
    let mut moves = root_moves(shared);
    if moves.is_empty() {
        let info = Info::unsearched(Score::Mate(0), Vec::new());
        listener.into_iter().for_each(|listener| listener(&info));
        return vec![info];
    }
    tt.next_generation();
    let mut reporter = Reporter { listener: listener.map(|listener| listener as _), last: Vec::new() };
    let others: Vec<RootMove> = thread::scope(|scope| {
        // A thread that the system refuses, or that there is no time left to start, is done without.
        let spawned: Vec<_> = helpers
            .iter_mut()
            .take(*MOST_HELPERS)
            .take_while(|_| !shared.is_over())
            .map_while(|data| {
                let mut moves = moves.clone();
                let work = move || {
                    run(shared, data, &mut moves, None);
                    moves.swap_remove(0)
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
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

fn run(shared: &Shared, data: &mut ThreadData, moves: &mut [RootMove], reporter: Option<&mut Reporter>) {
    let mut worker = Worker::new(shared, data);
    with_best_cpu!(|cpu| worker.iterative_deepening(cpu, moves, reporter));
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
    shared.tt.probe(shared.game.position().key()).1.store(entry);
}

impl TranspositionTable {
    /// The move that the table holds for a position, for UCCI's `probe`.
    pub(crate) fn best_move(&self, game: &Game) -> Option<Move> {
        self.probe(game.position().key()).0.map(|entry| entry.mv).filter(|&mv| game.position().is_legal(mv))
    }
}
