//! The margins, reductions and history bonuses of the search, each under its usual name.

use std::sync::LazyLock;

use super::params;
use crate::nnue::POLICY_SCALE;

/// A ply, in the units of reductions.
pub(super) const PLY: i32 = 1024;

/// Natural logarithms in 32nds. Integers alone make them, so that node counts are the same on every machine.
pub(super) static LOGARITHMS: LazyLock<[u8; 256]> = LazyLock::new(|| {
    // ln(n) - ln(n - 1) is close to 2 / (2n - 1).
    let mut sum = 0;
    std::array::from_fn(|n| {
        sum += if n < 2 { 0 } else { (2 << 20) / (2 * n - 1) };
        ((sum + (1 << 14)) >> 15) as u8
    })
});

/// Razoring: how far below alpha a node must be to be left to quiescence, which tries no quiet checks.
#[inline(always)]
pub(super) fn razoring(depth: i32, has_check: bool) -> i32 {
    params::razor_base() + params::razor_step() * depth * depth + params::razor_checks() * i32::from(has_check)
}

/// RFP: how far above beta a node must be to be cut off unsearched.
#[inline(always)]
pub(super) fn reverse_futility(depth: i32, improving: bool, correction: i32) -> i32 {
    (params::reverse_futility_step() + params::reverse_futility_square() * depth) * depth
        - params::reverse_futility_improving() * i32::from(improving)
        + correction.abs() * params::reverse_futility_correction() / 64
}

/// What the enemy's threats add to RFP's margin.
#[inline(always)]
pub(super) fn threat_margin(depth: i32, is_losing_piece: bool, fears_check: bool) -> i32 {
    params::reverse_futility_hanging() * i32::from(is_losing_piece)
        + (params::reverse_futility_checks() + params::reverse_futility_checks_step() * depth) * i32::from(fears_check)
}

/// NMP: how far above beta a node must be for a null move to be worth trying.
#[inline(always)]
pub(super) fn null_margin(depth: i32, is_losing_piece: bool) -> i32 {
    params::null_margin_base() - params::null_margin_step() * depth
        + params::null_margin_hanging() * i32::from(is_losing_piece)
}

/// NMP: how deep the answer to a null move is searched: if possible, deep enough to find a quiet move that mates.
#[inline(always)]
pub(super) fn null_depth(depth: i32, surplus: i32) -> i32 {
    let reduction = (params::null_reduction() + params::null_reduction_step() * depth) / PLY
        + (surplus / params::null_surplus_per_ply().max(1)).min(3);
    (depth - reduction).max(params::null_least_depth().min(depth - 2))
}

/// LMP: how many moves are tried before the remaining quiet ones are left out.
#[inline(always)]
pub(super) fn lmp(depth: i32, improving: bool, in_check: bool) -> i32 {
    let sixteenths = params::lmp_base() + params::lmp_square() * depth * depth;
    sixteenths * if improving { 16 } else { params::lmp_worsening() } / 256
        - params::lmp_in_check() * i32::from(in_check)
}

/// Futility margin: the most that a quiet move is thought to gain.
#[inline(always)]
pub(super) fn futility(depth: i32, logit_gap: i32) -> i32 {
    params::futility_base() + params::futility_step() * depth - params::futility_logit_gap() * logit_gap / POLICY_SCALE
}

/// Policy pruning: the largest logit gap of a quiet move that is still searched. History counts for little: in a long
/// search that of most moves sinks, and the deepest nodes would be left with hardly a move.
#[inline(always)]
pub(super) fn policy_pruning(depth: i32, history: i32) -> i32 {
    params::policy_pruning_base() + params::policy_pruning_step() * depth + history / 32
}

/// Futility margin: the most that a capture is thought to gain beyond its victim.
#[inline(always)]
pub(super) fn capture_futility(depth: i32) -> i32 {
    params::capture_futility_base() + params::capture_futility_step() * depth
}

/// Fail medium: a stand-pat score above beta, drawn towards it since nothing has tested it.
#[inline(always)]
pub(super) fn fail_medium(score: i32, beta: i32) -> i32 {
    score - (score - beta) * params::quiescence_blend().min(16) / 16
}

/// Fail firm: a cutoff's score, drawn towards beta by less the deeper its search was.
#[inline(always)]
pub(super) fn fail_firm(score: i32, beta: i32, depth: i32) -> i32 {
    (score * depth + beta) / (depth + 1)
}

/// LMR: the base reduction, by the logarithms of the depth and of the move number.
#[inline(always)]
pub(super) fn lmr(logarithms: &[u8; 256], depth: i32, number: i32) -> i32 {
    let log = |n: i32| i32::from(logarithms[n as usize % 256]);
    params::reduction_base() + params::reduction_log() * log(depth) * log(number) / 1024
}

/// LMR: what a quiet move's logit gap adds.
#[inline(always)]
pub(super) fn policy_reduction(logit_gap: i32, is_capture: bool) -> i32 {
    if is_capture {
        0
    } else {
        params::reduction_logit_gap() * logit_gap.min(6 * POLICY_SCALE) / POLICY_SCALE - params::reduction_favourite()
    }
}

/// LMR: what a quiet move's logit gap adds at the root.
pub(super) fn root_policy_reduction(logit_gap: i32) -> i32 {
    params::reduction_root_logit_gap() * (logit_gap.min(6 * POLICY_SCALE) - 3 * POLICY_SCALE) / POLICY_SCALE
}

/// LMR: what a quiet move adds where the eval is `deficit` below alpha.
#[inline(always)]
pub(super) fn deficit_reduction(deficit: i32) -> i32 {
    params::reduction_below_alpha() * deficit.clamp(-60, 100)
}

/// LMR: what a move adds for its distance from the root. A mistake near the root costs most.
#[inline(always)]
pub(super) fn ply_reduction(ply: usize) -> i32 {
    params::reduction_ply() * (ply.min(14) as i32 - 6)
}

#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (params::bonus_step() * depth - params::bonus_base()).clamp(0, params::bonus_largest())
}

#[inline(always)]
pub(super) fn history_malus(depth: i32) -> i32 {
    -(params::malus_step() * depth - params::malus_base()).clamp(0, params::malus_largest())
}

/// The history bonus for a quiet move that raised the eval by `gain`.
#[inline(always)]
pub(super) fn gain_bonus(gain: i32) -> i32 {
    let largest = params::gain_bonus_largest();
    (params::gain_bonus_base() + params::gain_bonus() * gain).clamp(-largest, largest)
}
