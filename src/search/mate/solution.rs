//! The mate solver's answer.

use std::time::Duration;

use crate::board::Move;
use crate::rules::{Game, Rules};
use crate::search::{Info, Limits, Score};
use crate::tablebase::Tablebase;

/// What the mate solver found.
///
/// ```
/// use hanxin::{Engine, Limits};
///
/// let solution = Engine::new().solve(&"4k4/1R7/9/9/9/9/9/9/R8/3K5 w".parse()?, &Limits::nodes(10_000));
/// assert!(solution.line.len() == 1 && solution.is_shortest);
/// # Ok::<(), hanxin::LineError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Played out to the mate, against the longest defence found. Empty if no mate was found.
    pub line: Vec<Move>,
    /// Whether it is proved that no mate of any kind is shorter.
    pub is_shortest: bool,
    /// Whether it is proved that no mate by continuous checks is shorter.
    pub is_shortest_by_checks: bool,
    /// Whether it is proved that there is no mate, or none as short as was asked for.
    pub has_no_mate: bool,
    /// The same for mates by continuous checks.
    pub has_no_mate_by_checks: bool,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// Whether an endgame table gave the answer.
    pub is_from_tablebase: bool,
}

impl Solution {
    pub(crate) fn info(&self) -> Info {
        let (depth, score) = (self.line.len() as u32, Score::Mate(self.line.len().div_ceil(2) as i32));
        let line = Info::unsearched(score, self.line.clone());
        let (is_from_tablebase, tablebase_hits) = (self.is_from_tablebase, self.is_from_tablebase.into());
        Info {
            depth,
            selective_depth: depth,
            nodes: self.nodes,
            time: self.time,
            is_from_tablebase,
            tablebase_hits,
            ..line
        }
    }

    /// The answer, if the tables have one that holds in the game.
    pub(crate) fn look_up(tables: &Tablebase, game: &Game, limits: &Limits, rules: Rules) -> Option<Solution> {
        let (value, mut line) = (tables.settled(game, rules)?, Vec::new());
        let is_wanted = |&plies: &u32| value.is_win() && limits.mate.is_none_or(|moves| plies.div_ceil(2) <= moves);
        if let Some(plies) = value.plies().filter(is_wanted) {
            tables.complete(&mut line, game.position(), || true);
            (line.len() == plies as usize).then_some(())?;
        }
        let is_shortest = !line.is_empty();
        Some(Solution {
            line,
            is_shortest,
            is_shortest_by_checks: is_shortest,
            has_no_mate: !is_shortest,
            has_no_mate_by_checks: !is_shortest,
            is_from_tablebase: true,
            ..Solution::default()
        })
    }
}
