//! The positions that games start from: a user's list, or the lines of the built-in book.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::Position;
use crate::book::Book;
use crate::rules::Rules;
use crate::rules::{Game, LineError};
use crate::runs::{Inputs, Observer};
use anyhow::Context;

/// The lengths of the lines that are taken from the book.
const PLIES: std::ops::RangeInclusive<usize> = 6..=20;

/// Position lines, since a parsed game is forty times the size. There is at least one.
pub(crate) struct Openings(Vec<String>);

impl Openings {
    /// `None` if there are no lines.
    pub(crate) fn listed(mut lines: Vec<String>, shuffle_seed: Option<u64>) -> Option<Openings> {
        if let Some(seed) = shuffle_seed {
            lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        (!lines.is_empty()).then_some(Openings(lines))
    }

    /// Each calm position that the book plays into, once, in an order that the seed gives.
    pub(crate) fn from_book(seed: u64) -> Openings {
        let mut lines = Vec::new();
        Book::built_in().each_played_line(|moves, position| {
            if PLIES.contains(&moves.len()) && is_calm(position) {
                lines.push(moves.iter().fold("startpos moves".to_owned(), |line, mv| format!("{line} {mv}")));
            }
        });
        Openings::listed(lines, Some(seed)).unwrap_or_else(|| Openings(vec!["startpos".to_owned()]))
    }

    /// The list starts again when it runs out.
    pub(super) fn get(&self, index: u64) -> Result<Game, LineError> {
        self.0[(index % self.0.len() as u64) as usize].parse()
    }

    /// Tells one list of openings from another, for a match that resumes.
    pub(super) fn identity(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        self.0.iter().flat_map(|line| [line, "\n"]).for_each(|text| hasher.update(text.as_bytes()));
        format!("{} lines with checksum {:08x}", self.0.len(), hasher.finalize())
    }
}

/// Whether no exchange is under way.
fn is_calm(position: &Position) -> bool {
    !position.legal_list().iter().any(|&mv| position.is_capture(mv) && position.see_ge(mv, 200))
}

impl Openings {
    /// Also returns how many there are. A bad line is reported and left out.
    /// Damage beside a whole main line is reported too.
    pub(crate) fn read(
        inputs: &Inputs,
        rules: Rules,
        shuffle: Option<u64>,
        observer: &dyn Observer,
    ) -> anyhow::Result<(Openings, usize)> {
        let (name, mut lines) = (inputs.name(), Vec::new());
        for entry in inputs.entries() {
            entry.iter().flat_map(|entry| entry.flaws()).for_each(|flaw| observer.problem(flaw));
            match entry.map(|entry| (entry.game(), entry)) {
                Ok((game, entry)) => match game.verdict(rules) {
                    Some(over) => {
                        let (file, line) = (entry.file(), entry.line());
                        observer.problem(&format_args!("{file}:{line}: the game is over already: {}", over.reason))
                    }
                    None => lines.push(game.to_string()),
                },
                Err(error) if error.is_io() => return Err(error.into()),
                Err(error) => observer.problem(&error),
            }
        }
        let count = lines.len();
        Ok((Openings::listed(lines, shuffle).with_context(|| format!("{name}: there is no opening to play"))?, count))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Rules;

    #[test]
    fn the_books_openings_are_all_different_playable_and_repeatable() {
        let openings = Openings::from_book(1);
        let games: Vec<Game> = (0..2000).map(|index| openings.get(index).unwrap()).collect();
        assert!(games.iter().all(|game| game.verdict(Rules::default()).is_none()));
        assert_eq!(games.iter().map(|game| game.position().key()).collect::<HashSet<_>>().len(), 2000);
        assert_eq!(Openings::from_book(1).identity(), openings.identity());
        assert_ne!(Openings::from_book(2).identity(), openings.identity());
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
