//! Scores fade towards a draw as the halfmove clock nears the move limit.

use super::params;
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Fade {
    /// The sixteenths of the move limit that one ply is, times 4,096.
    per_ply: u32,
}

impl Fade {
    #[inline(always)]
    pub(crate) fn new(rules: Rules) -> Fade {
        Fade { per_ply: rules.move_limit.map_or(0, |limit| (16 << 12) / limit.max(1)) }
    }

    /// How far the game has gone towards the move limit, in sixteenths. The first two count as none.
    #[inline(always)]
    pub(super) fn stage(self, halfmove_clock: u32) -> u32 {
        ((halfmove_clock.min(1 << 15) * self.per_ply) >> 12).saturating_sub(1).min(15)
    }

    #[inline(always)]
    pub(crate) fn apply(self, score: i32, halfmove_clock: u32) -> i32 {
        score * (params::fade_span() - self.stage(halfmove_clock) as i32) / params::fade_span().max(1)
    }
}
