//! Time management: a soft limit that is scaled after each iteration, and a hard limit.

use std::time::Duration;

use super::{Clock, Limits, params};
use crate::platform::clock::Instant;

/// Longer times are cut to this, so that no arithmetic on them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug)]
pub(super) struct TimeManager {
    started: Instant,
    /// What an ordinary move deserves, if there is a clock to save time on.
    pub(super) soft: Option<Duration>,
    /// The search ends here, whatever it is doing.
    pub(super) hard: Option<Duration>,
}

/// What the last iterations say of how hard the move is.
pub(super) struct Difficulty {
    /// The share of the nodes that the best move took.
    pub(super) effort: f64,
    /// Iterations since the best move changed.
    pub(super) stable: u32,
    /// How often it has changed lately, within iterations too.
    pub(super) changes: f64,
    /// How far the score has fallen lately.
    pub(super) drop: i32,
    /// The share of the helper threads that doubt the best move.
    pub(super) dissent: f64,
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

impl TimeManager {
    /// `overhead` is what a move costs outside the engine.
    pub(super) fn new(limits: &Limits, overhead: Duration) -> TimeManager {
        let shares = limits.clock.map(|clock| shares(clock, overhead));
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 10));
        TimeManager {
            started: limits.started.unwrap_or_else(Instant::now),
            soft: shares.map(|(soft, _)| soft),
            hard: shares.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn is_out(&self) -> bool {
        self.hard.is_some_and(|hard| self.elapsed() >= hard)
    }

    /// Whether this share of the move's time has gone.
    pub(super) fn has_used(&self, share: f64) -> bool {
        self.soft.or(self.hard).is_some_and(|time| self.elapsed() >= time.min(LONGEST).mul_f64(share))
    }

    /// Whether to move rather than start another iteration. The soft limit is scaled by the best move's share of the
    /// nodes, by its stability, by the trend of the score and by the helpers' dissent.
    pub(super) fn is_enough(&self, difficulty: &Difficulty) -> bool {
        let effort = percent(params::time_effort_base_percent())
            - percent(params::time_effort_slope_percent()) * difficulty.effort;
        let stability = percent(params::time_unstable_percent())
            - percent(params::time_stable_step_percent()) * f64::from(difficulty.stable.min(7));
        let instability = 1.0 + percent(params::time_change_percent()) * difficulty.changes.min(3.0);
        let worry = (1.0 + f64::from(difficulty.drop) / f64::from(params::time_drop_score())).clamp(0.85, 1.5);
        let dissent = 1.0 + percent(params::time_dissent_percent()) * difficulty.dissent;
        self.soft.is_some() && self.has_used((effort * stability * instability * worry * dissent).max(0.1))
    }
}

/// The soft and the hard limit for one move.
fn shares(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let (time, increment) = (clock.time.min(LONGEST), clock.increment.min(LONGEST));
    let horizon = params::time_horizon() as u32;
    let moves = clock.moves_to_go.filter(|&moves| moves > 0);
    // With no increment to pay for it, the overhead of the moves to come is put by now.
    let unpaid = overhead.saturating_sub(increment) * moves.unwrap_or(u32::MAX).min(2 * horizon);
    let spare = time.saturating_sub(2 * overhead + unpaid.min(time / 2));
    let spread =
        moves.map_or(if increment.is_zero() { horizon * 3 / 2 } else { horizon }, |moves| moves.min(horizon) + 1);
    let soft = spare / spread + increment.mul_f64(percent(params::time_increment_percent()));
    let hard = (soft * params::time_hard_factor() as u32).min(spare * 3 / 5);
    (soft.min(hard), hard)
}
