//! Elo and its interval, over pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the sample.

use serde::{Deserialize, Serialize};

/// The point of the normal distribution with 2.5% above it.
const Z_95: f64 = 1.959_963_984_540_054;

/// How many pairs of games scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pentanomial(pub(crate) [u64; 5]);

/// A logistic Elo difference and its 95% interval. A score of all or nothing gives an infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Elo {
    pub(crate) estimate: f64,
    /// `None` while every pair has scored the same, which says nothing of the spread.
    pub(crate) interval: Option<[f64; 2]>,
}

impl Pentanomial {
    /// Each kind of pair as its score out of 1, and its count.
    pub(super) fn samples(self) -> [(f64, f64); 5] {
        std::array::from_fn(|half_points| (half_points as f64 / 4.0, self.0[half_points] as f64))
    }

    pub(crate) fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn elo(self) -> Option<Elo> {
        let pairs = Some(self.pairs() as f64).filter(|&pairs| pairs > 0.0)?;
        let mean = self.samples().iter().map(|(score, count)| score * count).sum::<f64>() / pairs;
        let squares: f64 = self.samples().iter().map(|(score, count)| (score - mean).powi(2) * count).sum();
        let margin = Z_95 * squares.sqrt() / pairs;
        let interval = (margin > 0.0).then(|| [elo_of(mean - margin), elo_of(mean + margin)]);
        Some(Elo { estimate: elo_of(mean), interval })
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are from SciPy's `norm.interval` and `sem` over the list of pair scores.
    #[test]
    fn elo_matches_values_worked_out_elsewhere() {
        for (counts, expected) in [
            ([5, 20, 40, 25, 10], [26.1067, -8.4570, 61.1958]),
            ([120, 1900, 4100, 1750, 130], [-2.8230, -5.7250, 0.0786]),
            ([1, 0, 2, 3, 4], [168.4021, 24.9616, 410.8867]),
        ] {
            let elo = Pentanomial(counts).elo().unwrap();
            let [low, high] = elo.interval.unwrap();
            let close =
                [elo.estimate, low, high].iter().zip(expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3);
            assert!(close, "{counts:?}: {elo:?}");
        }
    }

    #[test]
    fn results_that_bound_nothing_say_so() {
        assert_eq!(Pentanomial::default().elo(), None);
        assert_eq!(Pentanomial([0, 0, 7, 0, 0]).elo(), Some(Elo { estimate: 0.0, interval: None }));
        assert_eq!(Pentanomial([3, 0, 0, 0, 0]).elo(), Some(Elo { estimate: f64::NEG_INFINITY, interval: None }));
        assert_eq!(Pentanomial([0, 0, 1, 0, 3]).elo().unwrap().interval.unwrap()[1], f64::INFINITY);
    }
}
