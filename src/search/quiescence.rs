//! Quiescence search: captures, check evasions and mates in one, so that the NNUE scores only quiet positions.

use super::move_picker::MovePicker;
use super::score::{INFINITY, MATE, UNKNOWN, is_decisive, is_loss};
use super::tt::Entry;
use super::worker::{UNANCHORED, Worker};
use super::{Bound, Pruning, formulas, params};
use crate::board::Move;
use crate::platform::cpu::Cpu;

impl Worker<'_> {
    #[inline(never)]
    pub(super) fn quiesce<C: Cpu>(&mut self, cpu: C, ply: usize, window: (i32, i32), is_pv: bool) -> i32 {
        cpu.run(
            #[inline(always)]
            || self.quiescence_node(cpu, ply, window, is_pv),
        )
    }

    #[inline(always)]
    fn quiescence_node<C: Cpu>(&mut self, cpu: C, ply: usize, (mut alpha, beta): (i32, i32), is_pv: bool) -> i32 {
        let has_recurred = match self.arrive(ply, is_pv) {
            Ok(has_recurred) => has_recurred,
            Err(score) => return score,
        };
        self.prepare_eval(cpu);
        let (entry, slot) = self.probe(ply, has_recurred);
        if !is_pv && entry.decides(beta) {
            return entry.score;
        }
        let (in_check, prunes) = (self.position().in_check(), self.pruning == Pruning::Large);
        let mut result = Entry { mv: Move::NONE, score: -INFINITY, eval: UNKNOWN, depth: 0, ..entry };
        let mut hope = INFINITY;
        if !in_check {
            result.eval = self.raw_eval(cpu, entry.eval);
            result.score = self.corrected_eval(result.eval).0;
            hope = result.score + params::quiescence_futility();
            if entry.decides(result.score) && !is_decisive(entry.score) {
                result.score = entry.score;
            }
            // Stand pat: the side to move need not capture.
            if result.score >= beta {
                if entry.eval == UNKNOWN {
                    slot.store(Entry { depth: Entry::UNSEARCHED, bound: 0, ..result });
                }
                let fails_medium = prunes && !is_pv && !is_decisive(beta);
                return if fails_medium { formulas::fail_medium(result.score, beta) } else { result.score };
            }
            // Mate in one: no capture would find it, and the NNUE can only guess at it.
            // Endings are left out: with it, the test of a chariot against a horse and two advisors fails.
            if prunes
                && !self.is_ending()
                && let Some(mv) = self.position().quiet_mate()
            {
                if is_pv {
                    self.pvs[ply].push(mv);
                }
                result = Entry { mv, score: MATE - ply as i32 - 1, bound: Bound::Lower as u8, ..result };
                self.store(slot, ply, result);
                return result.score;
            }
            alpha = alpha.max(result.score);
        }
        let mut picker = MovePicker::all(self.usable(entry.mv), Move::NONE, self.context(ply));
        if !in_check {
            picker.only_captures(self.position(), -params::quiescence_see());
            picker.wants_checks = true;
        }

        let (last_target, mut tried, mut anchor) = (self.earlier(ply, 1).played.mv.to(), 0, UNANCHORED);
        let mut quiet_evasions = 0;
        while let Some(mv) = picker.next(cpu, self.game.position(), self.history, self.accumulators) {
            if !self.position().is_safe(mv) || (!in_check && picker.is_at_bad_captures() && self.can_be_taken(mv)) {
                continue;
            }
            let position = self.position();
            self.prefetch(mv);
            tried += 1;
            if prunes && !is_loss(result.score) {
                let at_best = hope + position.cell(mv.to()).value();
                // SEE pruning of evasions.
                if in_check && !position.see_ge(mv, -params::quiescence_see()) {
                    continue;
                }
                // Move count pruning and delta pruning, which spare recaptures and checks.
                if mv.to() != last_target
                    && (tried > params::quiescence_moves() || at_best <= alpha)
                    && !position.gives_check(mv)
                {
                    if at_best <= alpha {
                        result.score = result.score.max(at_best);
                    }
                    continue;
                }
            }
            self.play(ply, mv);
            let score = -self.quiesce(cpu, ply + 1, (-beta, -alpha), is_pv);
            self.take_back();
            if self.aborted {
                return 0;
            }
            anchor = if score >= beta { self.anchor } else { anchor.min(self.anchor) };
            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.mv) = (score, mv);
                if is_pv {
                    self.update_pv(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
            quiet_evasions += i32::from(!self.position().is_capture(mv));
            if prunes && !is_loss(result.score) && quiet_evasions >= params::quiescence_evasions() {
                picker.skip_quiets();
            }
        }
        if in_check && tried == 0 {
            result.score = ply as i32 - MATE;
        }
        result.bound = if result.score >= beta { Bound::Lower } else { Bound::Upper } as u8;
        self.anchor = anchor;
        self.store(slot, ply, result);
        result.score
    }
}
