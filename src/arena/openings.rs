//! The positions that games start from: a user's list, or lines of the book chosen by a seed.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::Position;
use crate::book::{Book, Randomness};
use crate::rules::{Game, LineError};

/// The longest line that is taken from the book.
const PLIES: usize = 16;

pub(crate) enum Openings {
    /// Position lines, since a parsed game is forty times the size. There is at least one.
    Listed(Vec<String>),
    Made {
        seed: u64,
    },
}

impl Openings {
    /// `None` if there are no lines.
    pub(crate) fn listed(mut lines: Vec<String>, shuffle_seed: Option<u64>) -> Option<Openings> {
        if let Some(seed) = shuffle_seed {
            lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        (!lines.is_empty()).then_some(Openings::Listed(lines))
    }

    /// A list starts again when it runs out.
    pub(super) fn get(&self, index: u64) -> Result<Game, LineError> {
        match self {
            Openings::Listed(lines) => lines[(index % lines.len() as u64) as usize].parse(),
            Openings::Made { seed } => Ok(make(*seed, index)),
        }
    }

    /// Tells one source of openings from another, for a match that resumes.
    pub(super) fn identity(&self) -> String {
        match self {
            Openings::Listed(lines) => {
                let mut hasher = crc32fast::Hasher::new();
                lines.iter().flat_map(|line| [line, "\n"]).for_each(|text| hasher.update(text.as_bytes()));
                format!("{} lines with checksum {:08x}", lines.len(), hasher.finalize())
            }
            // Another release may make other openings of the same seed.
            Openings::Made { seed } => {
                let checksum = crc32fast::hash(make(*seed, 0).to_string().as_bytes());
                format!("made from seed {seed} with checksum {checksum:08x}")
            }
        }
    }
}

/// The opening with this number among those that the seed gives.
fn make(seed: u64, index: u64) -> Game {
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ index;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(mixed);
    let mut line = || Book::built_in().random_line(PLIES, Randomness::Large, &mut random);
    (0..20)
        .map(|_| line())
        .find(|game| game.moves().len() >= PLIES / 2 && is_calm(game.position()))
        .unwrap_or_else(line)
}

/// Whether no exchange is under way.
fn is_calm(position: &Position) -> bool {
    !position.legal_list().iter().any(|&mv| position.is_capture(mv) && position.exchange_gains(mv, 200))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Rules;

    #[test]
    fn made_openings_are_varied_playable_and_repeatable() {
        let games: Vec<Game> = (0..2).flat_map(|seed| (0..250).map(move |index| make(seed, index))).collect();
        assert!(games.iter().all(|game| game.verdict(Rules::default()).is_none()));
        let distinct: HashSet<u64> = games.iter().map(|game| game.position().key()).collect();
        assert!(distinct.len() >= 400, "{}", distinct.len());
        assert_eq!(make(1, 7).to_string(), games[257].to_string());
    }

    #[test]
    fn a_list_keeps_its_order_unless_shuffled_and_starts_again() {
        let lines: Vec<String> =
            Position::start().legal_moves().iter().map(|mv| format!("startpos moves {mv}")).collect();
        let first_moves = |seed| {
            let openings = Openings::listed(lines.clone(), seed).unwrap();
            (0..88).map(|index| openings.get(index).unwrap().moves().next().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(first_moves(None), Position::start().legal_moves().repeat(2));
        assert_eq!(first_moves(Some(1)), first_moves(Some(1)));
        assert_ne!(first_moves(Some(1)), first_moves(Some(2)));
        assert_eq!(first_moves(Some(1))[..44].iter().collect::<HashSet<_>>().len(), 44);
    }
}
