//! The formulas by which the search prunes, reduces and rewards.

use std::sync::LazyLock;

use super::params;
use crate::nnue::POLICY_SCALE;

/// How selective the search is. Each level adds to the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pruning {
    /// Exact: the score is that of minimax to the depth, with captures played out at the leaves.
    None,
    /// The table's scores, corrections, extensions and the null move.
    Small,
    /// Reductions.
    Medium,
    /// Moves and nodes left out on margins.
    #[default]
    Large,
}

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

/// How far below alpha a node must be to be left to quiescence, which tries no quiet checks.
#[inline(always)]
pub(super) fn razoring(depth: i32, has_check: bool) -> i32 {
    params::razor_base() + params::razor_step() * depth * depth + params::razor_checks() * i32::from(has_check)
}

/// How far above beta a node must be to be cut off unsearched.
#[inline(always)]
pub(super) fn reverse_futility(depth: i32, improving: bool, correction: i32) -> i32 {
    (params::reverse_futility_step() + params::reverse_futility_square() * depth) * depth
        - params::reverse_futility_improving() * i32::from(improving)
        + correction.abs() * params::reverse_futility_correction() / 64
}

/// What the enemy's threats add to that.
#[inline(always)]
pub(super) fn danger(depth: i32, is_losing_piece: bool, fears_check: bool) -> i32 {
    params::reverse_futility_hanging() * i32::from(is_losing_piece)
        + (params::reverse_futility_checks() + params::reverse_futility_checks_step() * depth) * i32::from(fears_check)
}

/// How far above beta a node must be for a pass to be worth trying.
#[inline(always)]
pub(super) fn null_margin(depth: i32, is_losing_piece: bool) -> i32 {
    params::null_margin_base() - params::null_margin_step() * depth
        + params::null_margin_hanging() * i32::from(is_losing_piece)
}

/// How deep the answer to a pass is searched: if possible, deep enough to find a quiet move that mates.
#[inline(always)]
pub(super) fn null_depth(depth: i32, surplus: i32) -> i32 {
    let reduction = (params::null_reduction() + params::null_reduction_step() * depth) / PLY
        + (surplus / params::null_surplus_per_ply().max(1)).min(3);
    (depth - reduction).max(params::null_least_depth().min(depth - 2))
}

/// How many moves are tried before the remaining quiet ones are left out.
#[inline(always)]
pub(super) fn late_move_count(depth: i32, improving: bool) -> i32 {
    let sixteenths = params::late_move_base() + params::late_move_square() * depth * depth;
    sixteenths * if improving { 16 } else { params::late_move_worsening() } / 256
}

/// The most that a quiet move is thought to gain.
#[inline(always)]
pub(super) fn futility(depth: i32, doubt: i32) -> i32 {
    params::futility_base() + params::futility_step() * depth - params::futility_doubt() * doubt / POLICY_SCALE
}

/// How much the policy may doubt a quiet move that is still searched.
#[inline(always)]
pub(super) fn largest_doubt(depth: i32, tally: i32) -> i32 {
    params::doubt_base() + params::doubt_step() * depth + tally / 8
}

/// The most that a capture is thought to gain beyond its victim.
#[inline(always)]
pub(super) fn capture_futility(depth: i32) -> i32 {
    params::capture_futility_base() + params::capture_futility_step() * depth
}

/// A static score above beta, drawn towards it since nothing has tested it.
#[inline(always)]
pub(super) fn tempered(score: i32, beta: i32) -> i32 {
    score - (score - beta) * params::quiescence_blend().min(16) / 16
}

/// The reduction that a move earns by coming late.
#[inline(always)]
pub(super) fn lateness(logarithms: &[u8; 256], depth: i32, number: i32) -> i32 {
    let log = |n: i32| i32::from(logarithms[n as usize % 256]);
    params::reduction_base() + params::reduction_log() * log(depth) * log(number) / 1024
}

/// The reduction that a quiet move earns by being less to the policy's logit than its favourite.
#[inline(always)]
pub(super) fn doubtfulness(doubt: i32, is_capture: bool) -> i32 {
    if is_capture {
        0
    } else {
        params::reduction_doubt() * doubt.min(6 * POLICY_SCALE) / POLICY_SCALE - params::reduction_favourite()
    }
}

#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    (params::bonus_step() * depth - params::bonus_base()).clamp(0, params::bonus_largest())
}

#[inline(always)]
pub(super) fn malus(depth: i32) -> i32 {
    -(params::malus_step() * depth - params::malus_base()).clamp(0, params::malus_largest())
}

/// The bonus for a quiet move that raised the static score by `gain`.
#[inline(always)]
pub(super) fn gain_bonus(gain: i32) -> i32 {
    let largest = params::gain_bonus_largest();
    (params::gain_bonus_base() + params::gain_bonus() * gain).clamp(-largest, largest)
}
