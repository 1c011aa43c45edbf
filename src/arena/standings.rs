//! The results so far, in whatever order games ended.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::fault::FaultKind;
use super::schedule::Schedule;
use crate::runs::stats::Pentanomial;

/// All that the standings need of a game. The schedule knows the rest from its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameResult {
    pub(super) number: u64,
    /// 0 for Red's loss, 1 for a draw and 2 for Red's win.
    pub(super) red_half_points: u8,
    /// The loser's.
    pub(super) fault: Option<FaultKind>,
}

/// One engine's results against another, or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct MatchScore {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) pentanomial: Pentanomial,
}

impl MatchScore {
    pub(super) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    fn reversed(mut self) -> MatchScore {
        self.pentanomial.0.reverse();
        MatchScore { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: MatchScore) -> MatchScore {
        MatchScore {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pentanomial: Pentanomial(std::array::from_fn(|kind| self.pentanomial.0[kind] + other.pentanomial.0[kind])),
        }
    }
}

pub(crate) struct Standings {
    schedule: Schedule,
    /// For each pairing, from its first engine's side.
    tallies: Vec<MatchScore>,
    /// The half points of games whose twin is still to come, by pairing and opening.
    unpaired: HashMap<(usize, u64), u8>,
    faults: HashMap<(usize, FaultKind), u64>,
    played: HashSet<u64>,
}

impl Standings {
    pub(super) fn new(schedule: &Schedule) -> Standings {
        Standings {
            schedule: schedule.clone(),
            tallies: vec![MatchScore::default(); schedule.pairings.len()],
            unpaired: HashMap::new(),
            faults: HashMap::new(),
            played: HashSet::new(),
        }
    }

    /// Returns false, and changes nothing, for a result that cannot be or that is already here.
    pub(super) fn add(&mut self, GameResult { number, red_half_points, fault }: GameResult) -> bool {
        if number == 0 || red_half_points > 2 || !self.played.insert(number) {
            return false;
        }
        let fixture = self.schedule.fixture(number);
        let first_is_red = fixture.engines == self.schedule.pairings[fixture.pairing];
        let half_points = if first_is_red { red_half_points } else { 2 - red_half_points };
        let tally = &mut self.tallies[fixture.pairing];
        *[&mut tally.losses, &mut tally.draws, &mut tally.wins][usize::from(half_points)] += 1;
        let pair = (fixture.pairing, fixture.opening);
        match self.unpaired.remove(&pair) {
            Some(twin) => tally.pentanomial.0[usize::from(half_points + twin)] += 1,
            None => drop(self.unpaired.insert(pair, half_points)),
        }
        if let Some(kind) = fault {
            *self.faults.entry((fixture.engines[usize::from(red_half_points == 2)], kind)).or_default() += 1;
        }
        true
    }

    pub(super) fn played(&self) -> &HashSet<u64> {
        &self.played
    }

    pub(crate) fn games(&self) -> u64 {
        self.played.len() as u64
    }

    /// Each opponent of an engine, and the engine's results against it.
    pub(super) fn opponents(&self, engine: usize) -> impl Iterator<Item = (usize, MatchScore)> {
        self.schedule.pairings.iter().zip(&self.tallies).filter_map(move |(&[first, second], &tally)| {
            (first == engine).then_some((second, tally)).or((second == engine).then(|| (first, tally.reversed())))
        })
    }

    pub(crate) fn total(&self, engine: usize) -> MatchScore {
        self.opponents(engine).fold(MatchScore::default(), |sum, (_, tally)| sum.plus(tally))
    }

    pub(super) fn faults(&self, engine: usize, kind: FaultKind) -> u64 {
        self.faults.get(&(engine, kind)).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_pair_up_in_any_order_and_count_once() {
        let mut standings = Standings::new(&Schedule::new(2, false, Some(6)));
        let result = |number, red_half_points, fault| GameResult { number, red_half_points, fault };
        for game in [result(4, 2, Some(FaultKind::Time)), result(1, 2, None), result(5, 0, None), result(2, 1, None)] {
            assert!(standings.add(game));
        }
        assert!(standings.add(result(3, 0, None)));
        assert!(![result(3, 0, None), result(0, 0, None), result(6, 3, None)].iter().any(|&game| standings.add(game)));
        assert_eq!(
            standings.total(0),
            MatchScore { wins: 1, draws: 1, losses: 3, pentanomial: Pentanomial([1, 0, 0, 1, 0]) }
        );
        assert_eq!(
            standings.total(1),
            MatchScore { wins: 3, draws: 1, losses: 1, pentanomial: Pentanomial([0, 1, 0, 0, 1]) }
        );
        assert_eq!([0, 1].map(|engine| standings.faults(engine, FaultKind::Time)), [1, 0]);
    }
}
