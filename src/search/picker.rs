//! Move order: the table's move, winning captures, quiet moves, losing captures. Each kind is generated only if needed.

use super::params;
use super::ranking::Ranking;
use super::statistics::{Context, Quiet, Statistics};
use crate::board::{Move, MoveList, Position};
use crate::nnue::{Accumulators, POLICY_SCALE};
use crate::platform::cpu::Cpu;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    WinningCaptures,
    Quiets,
    LosingCaptures,
}

/// Hands out a position's pseudo-legal moves, each once.
pub(super) struct Picker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    context: Context,
    /// If set, only captures that gain this much are wanted.
    least_gain: Option<i32>,
    /// Whether captures that check are wanted even so.
    pub(super) wants_checks: bool,
    wants_quiets: bool,
    ranking: Ranking,
    /// What the policy thinks of each quiet move, and the most that it thinks of any.
    logits: [i16; MoveList::CAPACITY],
    best_logit: i16,
    /// No side can have more captures than this that lose material.
    losing: [Move; 64],
    losing_range: std::ops::Range<usize>,
}

impl Picker {
    /// Every move. The table's move is `Move::NONE` or pseudo-legal.
    #[inline(always)]
    pub(super) fn all(table_move: Move, killer: Move, context: Context) -> Picker {
        Picker {
            stage: if table_move == Move::NONE { Stage::ListCaptures } else { Stage::TableMove },
            table_move,
            killer,
            context,
            least_gain: None,
            wants_checks: false,
            wants_quiets: true,
            ranking: Ranking::new(),
            logits: [0; _],
            best_logit: 0,
            losing: [Move::NONE; 64],
            losing_range: 0..0,
        }
    }

    /// Leaves out all but the captures that gain at least `least_gain`.
    #[inline(always)]
    pub(super) fn only_captures(&mut self, position: &Position, least_gain: i32) {
        (self.least_gain, self.wants_quiets) = (Some(least_gain), false);
        let mv = self.table_move;
        if mv != Move::NONE && !(position.is_capture(mv) && position.exchange_gains(mv, least_gain)) {
            (self.stage, self.table_move) = (Stage::ListCaptures, Move::NONE);
        }
    }

    /// Whether the last move handed out is a capture that seems to lose material.
    #[inline(always)]
    pub(super) fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::LosingCaptures
    }

    /// How much less the policy likes the last move handed out than its favourite, if that move was a ranked quiet one.
    #[inline(always)]
    pub(super) fn doubt(&self) -> i32 {
        let doubt = i32::from(self.best_logit) - i32::from(self.logits[self.ranking.index()]);
        if self.stage == Stage::Quiets { doubt } else { 0 }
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
        statistics: &Statistics,
        accumulators: &Accumulators,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListCaptures;
            return Some(self.table_move);
        }
        if self.stage == Stage::ListCaptures {
            self.rank_captures(position, statistics);
            self.stage = Stage::WinningCaptures;
        }
        if self.stage == Stage::WinningCaptures {
            while let Some(mv) = self.ranking.next() {
                if mv == self.table_move {
                    continue;
                }
                if position.exchange_gains(
                    mv,
                    self.least_gain.unwrap_or(-params::order_losing_capture() - statistics.capture(position, mv) / 64),
                ) {
                    return Some(mv);
                }
                if self.least_gain.is_none() || (self.wants_checks && position.gives_check(mv)) {
                    self.losing[self.losing_range.end % 64] = mv;
                    self.losing_range.end += 1;
                }
            }
            if self.wants_quiets {
                self.rank_quiets(cpu, position, statistics, accumulators);
            }
            self.stage = Stage::Quiets;
        }
        if self.stage == Stage::Quiets {
            while self.wants_quiets
                && let Some(mv) = self.ranking.next()
            {
                if mv != self.table_move {
                    return Some(mv);
                }
            }
            self.stage = Stage::LosingCaptures;
        }
        self.losing_range.next().map(|index| self.losing[index % 64])
    }

    #[inline(always)]
    fn rank_captures(&mut self, position: &Position, statistics: &Statistics) {
        position.generate::<true, false>(&mut self.ranking.moves);
        self.ranking.score(
            #[inline(always)]
            |_, mv| params::order_victim() * position.cell(mv.to()).value() + statistics.capture(position, mv),
        );
    }

    #[inline(always)]
    fn rank_quiets<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        statistics: &Statistics,
        accumulators: &Accumulators,
    ) {
        self.ranking.moves.clear();
        position.generate::<false, true>(&mut self.ranking.moves);
        let (killer, context) = (self.killer, self.context);
        // The policy knows nothing of answers to check.
        let policy = if position.in_check() {
            None
        } else {
            Some(accumulators.policy(position.side_to_move(), context.earlier[0]))
        };
        let (hints, logits, mut best) = (position.check_hints(), &mut self.logits, i16::MIN);
        self.ranking.score(
            #[inline(always)]
            |index, mv| {
                let quiet = Quiet::new(position, context.hanging, mv);
                let logit = match &policy {
                    Some(policy) => policy.logit(cpu, position, mv),
                    None => 0,
                };
                (logits[index % MoveList::CAPACITY], best) = (logit, best.max(logit));
                statistics.quiet(position, context, quiet)
                    + params::order_guide() * i32::from(logit) / POLICY_SCALE
                    + params::order_escape() * i32::from(quiet.escapes)
                    + params::order_killer() * i32::from(mv == killer)
                    + params::order_check() * i32::from(hints.suggest_check(position.cell(mv.from()), mv))
            },
        );
        self.best_logit = best;
    }
}
