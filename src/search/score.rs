//! Scores. Inside the search one is a number in one of three bands: the network's, wins by rule, and mates.

use std::cmp::Ordering;
use std::fmt;

pub(super) const MAX_PLY: usize = 250;
pub(crate) const MAX_DEPTH: u32 = 245;

pub(super) const INFINITY: i32 = 32_001;
/// Stands for a score that is not known.
pub(super) const UNKNOWN: i32 = 32_002;
pub(super) const MATE: i32 = 32_000;
/// A win by the opponent's perpetual check or chase. Below every mate, since a GUI may rule otherwise.
pub(super) const RULE_WIN: i32 = 20_000;
/// Distances can add up through the table, so the bands are wider than a line is long.
const BAND: i32 = 2_000;

#[inline(always)]
pub(super) const fn is_win(score: i32) -> bool {
    score >= RULE_WIN - BAND
}

#[inline(always)]
pub(super) const fn is_loss(score: i32) -> bool {
    is_win(-score)
}

#[inline(always)]
pub(super) const fn is_decisive(score: i32) -> bool {
    is_win(score.abs())
}

/// The plies to mate, for either side, if the score is one.
#[inline(always)]
pub(super) const fn mate_plies(score: i32) -> Option<i32> {
    if score.abs() >= MATE - BAND && score.abs() <= MATE { Some(MATE - score.abs()) } else { None }
}

/// Moves a win or a loss `plies` further away. The TT counts from each position, and the search from the root.
#[inline(always)]
pub(super) const fn delayed(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score - score.signum() * plies } else { score }
}

/// How good a position is for the side to move. A greater score is a better one.
///
/// ```
/// use hanxin::Score::{Centipawns, Mate};
///
/// assert!(Mate(1) > Mate(5) && Mate(5) > Centipawns(900) && Centipawns(-900) > Mate(-5) && Mate(-5) > Mate(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Value", alias = "Eval")]
pub enum Score {
    /// In hundredths of a pawn, roughly. A win by the repetition rules is a little under 20,000: see
    /// [`Score::win_by_rule`].
    Centipawns(i32),
    /// Mate in this many moves, or mated in that many if it is negative. 0 means that there is no legal move.
    Mate(i32),
}

impl Score {
    pub(super) fn of(score: i32) -> Score {
        mate_plies(score).map_or(Score::Centipawns(score), |plies| Score::Mate((plies + 1) / 2 * score.signum()))
    }

    /// If the repetition rules decide the game, the plies until they do: positive if the side to move wins.
    ///
    /// ```
    /// use hanxin::Score::Centipawns;
    ///
    /// assert_eq!([19_995, -19_998, 900].map(|score| Centipawns(score).win_by_rule()), [Some(5), Some(-2), None]);
    /// ```
    pub fn win_by_rule(self) -> Option<i32> {
        let Score::Centipawns(score @ -20_000..=RULE_WIN) = self else { return None };
        is_decisive(score).then(|| (RULE_WIN - score.abs()).max(1) * score.signum())
    }

    /// One number that orders scores, with mates just inside ±30,000 as UCCI programs expect.
    pub(crate) fn number(self) -> i32 {
        match self {
            Score::Centipawns(score) => score,
            Score::Mate(moves @ 1..) => 30_000 - (2 * moves - 1),
            Score::Mate(moves) => -30_000 - 2 * moves,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        let rank = |score: &Score| match *score {
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -i64::from(moves)),
            Score::Centipawns(score) => (0, i64::from(score)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Shown as in UCI: `cp 35` or `mate -2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(score) => write!(f, "cp {score}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}
