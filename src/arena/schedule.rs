//! Who plays whom, with which opening and colours: a function of a game's number alone.

use crate::runs::Shard;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// Its place in `Schedule::pairings`.
    pub(super) pairing: usize,
    /// Each pairing plays each opening twice.
    pub(super) opening: u64,
    /// The engines, by colour.
    pub(super) engines: [usize; 2],
}

/// The pairings take turns, so a tournament that is cut short is even, and a longer one starts with the same games.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub(super) pairings: Vec<[usize; 2]>,
    /// `None` plays on until the match is stopped.
    games_per_pairing: Option<u32>,
    /// Its items are pairs of games, so that both colours of an opening are played on one machine.
    pub(super) shard: Shard,
}

impl Schedule {
    /// A round robin, or a gauntlet in which the first engine meets each of the others.
    pub(super) fn new(engines: usize, gauntlet: bool, games_per_pairing: Option<u32>) -> Schedule {
        let firsts = 0..if gauntlet { 1 } else { engines };
        let pairings = firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect();
        Schedule { pairings, games_per_pairing, shard: Shard::WHOLE }
    }

    pub(super) fn part(self, shard: Shard) -> Schedule {
        Schedule { shard, ..self }
    }

    /// How many games there are in this part.
    pub(crate) fn total(&self) -> Option<u64> {
        let pairs = |openings: u32| self.shard.share(u64::from(openings) * self.pairings.len() as u64);
        self.games_per_pairing.map(|games| pairs(games.div_ceil(2)) + pairs(games / 2))
    }

    /// The games of this part, in order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        let pairings = self.pairings.len() as u64;
        let last = self.games_per_pairing.map_or(u64::MAX, |games| u64::from(games) * pairings);
        (1..=last).filter(move |&number| {
            let Fixture { pairing, opening, .. } = self.fixture(number);
            self.shard.owns(opening * pairings + pairing as u64)
        })
    }

    /// Games are numbered from 1.
    pub(super) fn fixture(&self, number: u64) -> Fixture {
        let pairings = self.pairings.len() as u64;
        let (round, pairing) = ((number - 1) / pairings, ((number - 1) % pairings) as usize);
        let [first, second] = self.pairings[pairing];
        Fixture { pairing, opening: round / 2, engines: if round % 2 == 0 { [first, second] } else { [second, first] } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: &Schedule) -> Vec<([usize; 2], u64)> {
        schedule.numbers().map(|number| schedule.fixture(number)).map(|f| (f.engines, f.opening)).collect()
    }

    #[test]
    fn a_round_robin_plays_each_opening_with_both_colours() {
        let mut played = games(&Schedule::new(4, false, Some(6)));
        played.sort_unstable();
        let seatings = (0..4).flat_map(|red| (0..4).map(move |black| [red, black])).filter(|[red, black]| red != black);
        assert_eq!(played, seatings.flat_map(|seats| (0..3).map(move |opening| (seats, opening))).collect::<Vec<_>>());
    }

    #[test]
    fn a_shard_plays_both_games_of_its_pairs() {
        let parts = ["1/2", "2/2"].map(|shard| Schedule::new(3, false, Some(3)).part(shard.parse().unwrap()));
        assert_eq!(
            parts.each_ref().map(|part| Vec::from_iter(part.numbers())),
            [vec![1, 3, 4, 6, 8], vec![2, 5, 7, 9]]
        );
        assert_eq!(parts.map(|part| part.total()), [Some(5), Some(4)]);
    }

    #[test]
    fn in_a_gauntlet_the_first_engine_plays_every_game() {
        let expected = [([0, 1], 0), ([0, 2], 0), ([1, 0], 0), ([2, 0], 0), ([0, 1], 1), ([0, 2], 1)];
        assert_eq!(games(&Schedule::new(3, true, Some(3))), expected);
    }
}
