//! Staged move generation: the TT move, good captures, a refutation, quiet moves, bad captures. Each is generated
//! only if needed.

use super::history::{Context, HistoryTables, Quiet};
use super::params;
use super::part_history::Refutations;
use super::ranking::Ranking;
use crate::board::{Move, MoveList, Position};
use crate::nnue::{Accumulators, POLICY_SCALE};
use crate::platform::cpu::Cpu;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListCaptures,
    GoodCaptures,
    ListQuiets,
    Quiets,
    BadCaptures,
}

/// Hands out a position's pseudo-legal moves, each once.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Move,
    killer: Move,
    pub(super) refutations: Refutations,
    context: Context,
    /// If set, only captures that gain this much are wanted.
    least_gain: Option<i32>,
    /// Whether captures that check are wanted even so.
    pub(super) wants_checks: bool,
    wants_quiets: bool,
    /// Whether a likely quiet move is tried before the others are ranked, which a cutoff then saves.
    pub(super) wants_early_quiet: bool,
    /// That move, if one was.
    early_quiet: Move,
    ranking: Ranking,
    /// The policy's logit for each quiet move, once those are ranked, and the highest of them.
    logits: Option<[i16; MoveList::CAPACITY]>,
    best_logit: i16,
    bad_captures: MoveList,
    bad_captures_tried: usize,
}

impl MovePicker {
    /// Every move. The TT move is `Move::NONE` or pseudo-legal.
    #[inline(always)]
    pub(super) fn all(tt_move: Move, killer: Move, context: Context) -> MovePicker {
        MovePicker {
            stage: if tt_move == Move::NONE { Stage::ListCaptures } else { Stage::TtMove },
            tt_move,
            killer,
            refutations: Refutations::NONE,
            context,
            least_gain: None,
            wants_checks: false,
            wants_quiets: true,
            wants_early_quiet: false,
            early_quiet: Move::NONE,
            ranking: Ranking::new(),
            logits: None,
            best_logit: 0,
            bad_captures: MoveList::new(),
            bad_captures_tried: 0,
        }
    }

    /// Leaves out all but the captures that gain at least `least_gain`.
    #[inline(always)]
    pub(super) fn only_captures(&mut self, position: &Position, least_gain: i32) {
        (self.least_gain, self.wants_quiets) = (Some(least_gain), false);
        let mv = self.tt_move;
        if mv != Move::NONE && !(position.is_capture(mv) && position.see_ge(mv, least_gain)) {
            (self.stage, self.tt_move) = (Stage::ListCaptures, Move::NONE);
        }
    }

    /// Whether the last move handed out is a capture that seems to lose material.
    #[inline(always)]
    pub(super) fn is_at_bad_captures(&self) -> bool {
        self.stage == Stage::BadCaptures
    }

    /// How far the logit of the last move handed out is below the highest, if that move was a ranked quiet one.
    #[inline(always)]
    pub(super) fn logit_gap(&self) -> i32 {
        match &self.logits {
            Some(logits) if self.stage == Stage::Quiets => {
                i32::from(self.best_logit) - i32::from(logits[self.ranking.index()])
            }
            _ => 0,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub(super) fn next<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        history: &HistoryTables,
        accumulators: &Accumulators,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::ListCaptures;
            return Some(self.tt_move);
        }
        if self.stage == Stage::ListCaptures {
            self.rank_captures(position, history);
            self.stage = Stage::GoodCaptures;
        }
        if self.stage == Stage::GoodCaptures {
            while let Some(mv) = self.ranking.next() {
                if mv == self.tt_move {
                    continue;
                }
                if position.see_ge(
                    mv,
                    self.least_gain.unwrap_or(-params::order_bad_capture() - history.capture(position, mv) / 64),
                ) {
                    return Some(mv);
                }
                let is_wanted = self.least_gain.is_none() || (self.wants_checks && position.gives_check(mv));
                self.bad_captures.push_if(is_wanted, mv);
            }
            self.stage = Stage::ListQuiets;
            if self.wants_early_quiet
                && self.wants_quiets
                && let Some(mv) = self.likely_quiet(position)
            {
                self.early_quiet = mv;
                return Some(mv);
            }
        }
        if self.stage == Stage::ListQuiets {
            if self.wants_quiets {
                self.rank_quiets(cpu, position, history, accumulators);
            }
            self.stage = Stage::Quiets;
        }
        if self.stage == Stage::Quiets {
            while self.wants_quiets
                && let Some(mv) = self.ranking.next()
            {
                if mv != self.tt_move && mv != self.early_quiet {
                    return Some(mv);
                }
            }
            self.stage = Stage::BadCaptures;
        }
        self.bad_captures_tried += 1;
        self.bad_captures.get(self.bad_captures_tried - 1).copied()
    }

    /// The refutation that several parts agree on, or else the killer if any part names it. It must be a quiet move
    /// here that loses nothing and has not been tried.
    #[inline(always)]
    fn likely_quiet(&self, position: &Position) -> Option<Move> {
        let (commonest, count) = self.refutations.commonest();
        if count >= params::early_refutation_parts() && self.is_safe_quiet(position, commonest) {
            return Some(commonest);
        }
        (self.refutations.count(self.killer) > 0 && self.is_safe_quiet(position, self.killer)).then_some(self.killer)
    }

    #[inline(always)]
    fn is_safe_quiet(&self, position: &Position, mv: Move) -> bool {
        ![Move::NONE, self.tt_move].contains(&mv)
            && position.is_pseudo_legal(mv)
            && !position.is_capture(mv)
            && position.see_ge(mv, 0)
    }

    #[inline(always)]
    fn rank_captures(&mut self, position: &Position, history: &HistoryTables) {
        position.generate::<true, false>(&mut self.ranking.moves);
        // Most valuable victim (MVV) first, and then by capture history.
        self.ranking.score(
            #[inline(always)]
            |_, mv| params::order_victim() * position.cell(mv.to()).value() + history.capture(position, mv),
        );
    }

    #[inline(always)]
    fn rank_quiets<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        history: &HistoryTables,
        accumulators: &Accumulators,
    ) {
        history.prefetch_replies(position, self.context);
        self.ranking.moves.clear();
        position.generate::<false, true>(&mut self.ranking.moves);
        let (killer, refutations, context) = (self.killer, self.refutations, self.context);
        // The policy knows nothing of answers to check.
        let policy = if position.in_check() {
            None
        } else {
            Some(accumulators.policy(position.side_to_move(), context.earlier[0]))
        };
        let (hints, logits, mut best) = (position.check_hints(), self.logits.insert([0; _]), i16::MIN);
        self.ranking.score(
            #[inline(always)]
            |index, mv| {
                let quiet = Quiet::new(position, context.hanging, mv);
                let logit = match &policy {
                    Some(policy) => policy.logit(cpu, position, mv),
                    None => 0,
                };
                (logits[index % MoveList::CAPACITY], best) = (logit, best.max(logit));
                history.quiet(position, context, quiet)
                    + params::order_policy() * i32::from(logit) / POLICY_SCALE
                    + params::order_escape() * i32::from(quiet.escapes)
                    + params::order_refutation() * refutations.count(mv)
                    + params::order_killer() * i32::from(mv == killer)
                    + params::order_check() * i32::from(hints.suggest_check(position.cell(mv.from()), mv))
            },
        );
        self.best_logit = best;
    }
}
