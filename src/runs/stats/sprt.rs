//! The generalised sequential probability ratio test, over pairs of games and in logistic Elo.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::{Pentanomial, score_of};

/// A kind of pair that has not been seen counts as this much of one, so that it stays possible.
const UNSEEN: f64 = 1e-3;
const WIDEST_ELO: f64 = 1000.0;

/// `ELO0,ELO1[,ALPHA,BETA]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub(crate) fn llr(self, results: Pentanomial) -> f64 {
        if results.pairs() == 0 {
            return 0.0;
        }
        let samples = results.samples().map(|(score, count)| (score, count.max(UNSEEN)));
        best_log_likelihood(samples, score_of(self.elo1)) - best_log_likelihood(samples, score_of(self.elo0))
    }

    pub(crate) fn accepted(self, results: Pentanomial) -> Option<Hypothesis> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(results));
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution that has this mean.
///
/// By Lagrange, that distribution divides each observed frequency by `1 + t * (score - mean)`, for the one `t` at
/// which the mean comes out right.
fn best_log_likelihood(samples: [(f64, f64); 5], mean: f64) -> f64 {
    let deviations = samples.map(|(score, count)| (score - mean, count));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..100 {
        let t = f64::midpoint(low, high);
        let excess: f64 = deviations.iter().map(|(deviation, count)| count * deviation / (1.0 + t * deviation)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = t;
    }
    -deviations.iter().map(|(deviation, count)| count * (low * deviation).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, &'static str> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let sprt = match numbers.unwrap_or_default()[..] {
            [elo0, elo1] => Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 },
            [elo0, elo1, alpha, beta] => Sprt { elo0, elo1, alpha, beta },
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,5"),
        };
        if !(-WIDEST_ELO <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= WIDEST_ELO) {
            return Err("ELO0 must be below ELO1, and both from -1000 to 1000");
        }
        if ![sprt.alpha, sprt.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("ALPHA and BETA must be above 0 and below 0.5");
        }
        Ok(sprt)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are from maximising each likelihood directly, with SciPy's constrained optimiser.
    #[test]
    fn llr_matches_values_worked_out_elsewhere() {
        for (test, counts, expected, accepted) in [
            ("0,5", [5, 20, 40, 25, 10], 0.3750, None),
            ("0,5", [100, 1700, 4100, 1900, 140], 8.3190, Some(Hypothesis::H1)),
            ("0,5", [120, 1900, 4100, 1750, 130], -12.0995, Some(Hypothesis::H0)),
            ("-10,0", [3, 60, 200, 70, 2], 2.2322, None),
            ("0,50", [0, 2, 10, 14, 6], 4.2738, Some(Hypothesis::H1)),
        ] {
            let (sprt, results) = (test.parse::<Sprt>().unwrap(), Pentanomial(counts));
            assert!((sprt.llr(results) - expected).abs() < 2e-3, "{test} {counts:?}: {}", sprt.llr(results));
            assert_eq!(sprt.accepted(results), accepted);
        }
    }

    #[test]
    fn the_bounds_are_walds() {
        let [lower, upper] = "0,5,0.05,0.1".parse::<Sprt>().unwrap().bounds();
        assert!((lower + 9.5_f64.ln()).abs() < 1e-12 && (upper - 18_f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn a_few_like_pairs_decide_nothing() {
        let sprt: Sprt = "0,5".parse().unwrap();
        for counts in [[0; 5], [0, 0, 0, 0, 9], [9, 0, 0, 0, 0], [0, 0, 9, 0, 0]] {
            assert_eq!(sprt.accepted(Pentanomial(counts)), None);
        }
    }

    #[test]
    fn bad_tests_are_refused() {
        for text in ["", "5", "5,0", "1,1", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.1", "0,5,0.1,0.5"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
