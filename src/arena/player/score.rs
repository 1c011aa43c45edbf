//! An engine's score.

use std::fmt;

/// What a mate is worth to ElephantEye, Sjaak II, Hanxin and others, which give one as this less the plies to it.
pub(super) const USUAL_MATES: [u32; 4] = [10_000, 16_000, 30_000, 32_000];

/// For the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Centipawns(i32),
    /// In moves; not above zero for the side that is mated.
    Mate(i32),
}

impl Score {
    /// Reads a number within 1% below one of `mates` as a mate. ElephantEye's wins by rule begin just there.
    pub(super) fn with_mates(self, mates: &[u32]) -> Score {
        let Score::Centipawns(score) = self else { return self };
        let plies = |&mate: &u32| mate.checked_sub(score.unsigned_abs()).filter(|&plies| plies < mate / 100);
        mates.iter().find_map(plies).map_or(self, |plies| {
            Score::Mate(if score > 0 { plies.div_ceil(2).max(1) as i32 } else { -((plies / 2) as i32) })
        })
    }

    pub(crate) fn scaled(self, factor: f64) -> Score {
        match self {
            Score::Centipawns(score) => Score::Centipawns((f64::from(score) * factor).round() as i32),
            mate => mate,
        }
    }
}

/// As in the comments of chess programs: `+0.35` or `-M4`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Score::Centipawns(score) => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Score::Mate(moves) => write!(f, "{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_shown_in_pawns_or_moves() {
        let scores = [Score::Centipawns(35), Score::Centipawns(-120), Score::Mate(4), Score::Mate(i32::MIN)];
        assert_eq!(scores.map(|score| score.to_string()), ["+0.35", "-1.20", "+M4", "-M2147483648"]);
    }

    #[test]
    fn numbers_just_under_a_mate_are_mates_and_wins_by_rule_are_not() {
        let read = |score| Score::Centipawns(score).with_mates(&USUAL_MATES).to_string();
        assert_eq!([29_997, -29_996, 9_999, -9_998, 15_999].map(read), ["+M2", "-M2", "+M1", "-M1", "+M1"]);
        assert_eq!([19_991, 9_895, 10_001, 0].map(read), ["+199.91", "+98.95", "+100.01", "+0.00"]);
    }
}
