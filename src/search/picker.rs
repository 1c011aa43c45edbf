//! Move order: the table's move, winning captures, quiet moves, losing captures. Each kind is generated only if needed.

use std::mem::MaybeUninit;

use super::params;
use super::statistics::{Context, Quiet, Statistics};
use crate::board::{Move, MoveList, Position};

const VECTOR: usize = 8;

/// Moves that are handed out best first, without sorting: most nodes want only the first few.
struct Ranking {
    /// Each is a score above a move. The last vector in use is padded with zeros.
    items: [MaybeUninit<u32>; MoveList::CAPACITY + VECTOR],
    vectors: usize,
    left: usize,
    /// The item last handed out.
    ceiling: u32,
}

impl Ranking {
    #[inline(always)]
    fn fill(&mut self, moves: &[Move], score: impl Fn(Move) -> i32) {
        for (item, &mv) in self.items.iter_mut().zip(moves) {
            item.write(((score(mv).clamp(-32_000, 32_000) + 32_768) as u32) << 16 | u32::from(mv.bits()));
        }
        self.items[moves.len()..][..VECTOR].fill(MaybeUninit::new(0));
        (self.vectors, self.left, self.ceiling) = (moves.len().div_ceil(VECTOR), moves.len(), u32::MAX);
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        // Subtracting the ceiling wraps all that are below it round to the top, in their order.
        let mut best = [0; VECTOR];
        for vector in &self.items.as_chunks::<VECTOR>().0[..self.vectors] {
            for (best, item) in best.iter_mut().zip(vector) {
                // SAFETY: `fill` wrote every item of the first `vectors` vectors.
                *best = unsafe { item.assume_init() }.wrapping_sub(self.ceiling).max(*best);
            }
        }
        self.ceiling = best.into_iter().fold(0, u32::max).wrapping_add(self.ceiling);
        Some(Move::from_bits(self.ceiling as u16))
    }
}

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
    /// No side can have more captures than this that lose material.
    losing: [Move; 64],
    losing_range: std::ops::Range<usize>,
}

impl Picker {
    /// Every move. The table's move is `Move::NONE` or pseudo-legal.
    #[inline(always)]
    pub(super) fn all(table_move: Move, killer: Move, context: Context) -> Picker {
        let items = [const { MaybeUninit::uninit() }; MoveList::CAPACITY + VECTOR];
        Picker {
            stage: if table_move == Move::NONE { Stage::ListCaptures } else { Stage::TableMove },
            table_move,
            killer,
            context,
            least_gain: None,
            wants_checks: false,
            wants_quiets: true,
            ranking: Ranking { items, vectors: 0, left: 0, ceiling: 0 },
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

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub(super) fn next(&mut self, position: &Position, statistics: &Statistics) -> Option<Move> {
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
                self.rank_quiets(position, statistics);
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
        let mut list = MoveList::new();
        position.generate::<true, false>(&mut list);
        self.ranking.fill(
            &list,
            #[inline(always)]
            |mv| params::order_victim() * position.cell(mv.to()).value() + statistics.capture(position, mv),
        );
    }

    #[inline(always)]
    fn rank_quiets(&mut self, position: &Position, statistics: &Statistics) {
        let mut list = MoveList::new();
        position.generate::<false, true>(&mut list);
        let (killer, context) = (self.killer, self.context);
        let hints = position.check_hints();
        self.ranking.fill(
            &list,
            #[inline(always)]
            |mv| {
                let quiet = Quiet::new(position, context.hanging, mv);
                statistics.quiet(position, context, quiet)
                    + params::order_escape() * i32::from(quiet.escapes)
                    + params::order_killer() * i32::from(mv == killer)
                    + params::order_check() * i32::from(hints.suggest_check(position.cell(mv.from()), mv))
            },
        );
    }
}
