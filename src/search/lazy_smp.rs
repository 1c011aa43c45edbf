//! Lazy SMP: all threads search the same tree, and help each other only through the TT.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::contempt::Contempt;
use super::helpers::{self, Helper, Job};
use super::reporter::Reporter;
use super::root_move::RootMove;
use super::shared::Shared;
use super::tt::Entry;
use super::votes::elect;
use super::worker::{Role, Worker};
use super::{Control, Info, Limits, Pruning, Score, Settings, ThreadData, TranspositionTable};
use crate::board::Move;
use crate::rules::{Game, Referee};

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

/// Searches on this thread and each helper's, and returns the best lines, of which there is always at least one.
pub(crate) fn search(
    (game, limits, control): (&Game, &Limits, &Control),
    settings: &Settings,
    tt: &Arc<TranspositionTable>,
    (leader, helpers): (&mut ThreadData, &mut [Helper]),
    listener: Option<&mut dyn FnMut(&Info)>,
) -> Vec<Info> {
    let job = (!helpers.is_empty()).then(|| {
        let copies = (game.clone(), limits.clone(), settings.clone(), control.without_poll(), Arc::clone(tt));
        Arc::new(Job::new(copies, |(game, limits, settings, control, tt)| {
            Shared::new(game, limits, settings, control, tt)
        }))
    });
    let shared = match &job {
        Some(job) => job.borrow_dependent(),
        None => &Shared::new(game, limits, settings, control, tt),
    };
    let mut moves = root_moves(shared);
    if moves.is_empty() {
        let info = Info::unsearched(Score::Mate(0), Vec::new());
        listener.into_iter().for_each(|listener| listener(&info));
        return vec![info];
    }
    tt.next_generation();
    let mut reporter = Reporter::new(listener.map(|listener| listener as _));
    let votes = job.as_ref().map(|job| helpers::start(helpers, job, &moves)).unwrap_or_default();
    {
        let _ending = Ending(shared);
        Worker::new(shared, leader, Role::Leader(control, &votes)).run(&mut moves, Some(&mut reporter));
    }
    moves.truncate(settings.multipv.max(1));
    if settings.multipv <= 1 && limits.depth.is_none() {
        moves[0] = elect(moves[0].clone(), &votes);
    }
    remember(shared, &moves[0]);
    reporter.finish(shared, &moves)
}

/// Stops the helpers, even if the listener panics.
struct Ending<'a>(&'a Shared<'a>);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

/// Leaves the best move in the table, for the next search of this position to try first.
fn remember(shared: &Shared, best: &RootMove) {
    let (score, eval) = (super::score::UNKNOWN, super::score::UNKNOWN);
    let entry = Entry { mv: best.mv, score, eval, depth: best.line.depth, bound: 0, was_pv: true };
    shared.tt.probe(shared.game.position().key() ^ shared.contempt.tt_salt).1.store(entry);
}

impl TranspositionTable {
    /// The move that the table holds for a position, for UCCI's `probe`.
    pub(crate) fn best_move(&self, game: &Game) -> Option<Move> {
        let entries = Contempt::TT_SALTS.into_iter().filter_map(|salt| self.probe(game.position().key() ^ salt).0);
        entries.filter(|entry| game.position().is_legal(entry.mv)).max_by_key(|entry| entry.depth).map(|entry| entry.mv)
    }

    /// The NNUE's score of a position that a search has met, for self-play to sample its tree.
    #[cfg(feature = "cli")]
    pub(crate) fn static_eval(&self, key: u64) -> Option<i32> {
        self.probe(key).0.map(|entry| entry.eval).filter(|&eval| eval != super::score::UNKNOWN)
    }
}
