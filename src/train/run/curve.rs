//! A run's measurements of itself, and `curve.csv`.

use serde::{Deserialize, Serialize};

use crate::runs::stats::{Elo, Pentanomial};

/// Fewer pairs than this say too little of their own spread to decide anything.
const LEAST_DECIDING_PAIRS: u64 = 30;
/// A network that is surely this far behind the best has gone wrong.
const WRONG: f64 = -60.0;
/// Stands for the infinite Elo of a match that was all wins or all losses.
const LARGEST_ELO: f64 = 1_200.0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Point {
    pub(crate) seconds: f64,
    pub(crate) positions: u64,
    pub(crate) against_start: Pentanomial,
    pub(crate) against_best: Pentanomial,
}

/// The estimate, and the two ends of its 95% interval.
pub(crate) fn elo(pairs: Pentanomial) -> [f64; 3] {
    let Elo { estimate, interval } = pairs.elo().unwrap_or(Elo { estimate: 0.0, interval: None });
    let [low, high] = interval.unwrap_or([-LARGEST_ELO, LARGEST_ELO]);
    [estimate, low, high].map(|elo| elo.clamp(-LARGEST_ELO, LARGEST_ELO).round() + 0.0)
}

impl Point {
    pub(crate) fn hours(&self) -> f64 {
        self.seconds / 3_600.0
    }

    /// The interval against the best network, if it rests on enough games.
    fn verdict(&self) -> Option<[f64; 2]> {
        let elo = self.against_best.elo().filter(|_| self.against_best.pairs() >= LEAST_DECIDING_PAIRS)?;
        Some(elo.interval.unwrap_or([elo.estimate; 2]))
    }

    /// Whether the network became the best.
    pub(crate) fn is_promoted(&self) -> bool {
        self.verdict().is_some_and(|[low, _]| low > 0.0)
    }

    pub(crate) fn has_gone_wrong(&self) -> bool {
        self.verdict().is_some_and(|[_, high]| high < WRONG)
    }
}

pub(super) fn to_csv(curve: &[Point]) -> String {
    let header = "hours,positions,elo,elo_low,elo_high,games,best_elo,best_elo_low,best_elo_high,best_games,promoted\n";
    let result = |pairs: Pentanomial| {
        let [estimate, low, high] = elo(pairs);
        format!("{estimate},{low},{high},{}", 2 * pairs.pairs())
    };
    let row = |point: &Point| {
        let (start, best) = (result(point.against_start), result(point.against_best));
        format!("{:.3},{},{start},{best},{}\n", point.hours(), point.positions, point.is_promoted())
    };
    std::iter::once(header.to_owned()).chain(curve.iter().map(row)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sure_gain_is_promoted_and_only_a_sure_loss_has_gone_wrong() {
        for (pairs, is_promoted, has_gone_wrong) in [
            ([5, 20, 40, 25, 10], false, false),
            ([5, 15, 40, 25, 15], true, false),
            ([0, 0, 1, 3, 9], false, false),
            ([0, 0, 40, 0, 0], false, false),
            ([15, 25, 40, 15, 5], false, false),
            ([50, 25, 20, 5, 0], false, true),
            ([40, 0, 0, 0, 0], false, true),
        ] {
            let point = Point {
                seconds: 0.0,
                positions: 0,
                against_start: Pentanomial::default(),
                against_best: Pentanomial(pairs),
            };
            assert_eq!((point.is_promoted(), point.has_gone_wrong()), (is_promoted, has_gone_wrong), "{pairs:?}");
        }
    }
}
