//! Choosing among a position's book moves.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Book, Mirrored};
use crate::board::Move;
use crate::platform::random;
use crate::rules::{Game, Outcome, Referee, Rules};

/// How much the lighter moves are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Randomness {
    /// Always the heaviest.
    None,
    /// By the squares of the weights.
    Small,
    /// By the weights.
    #[default]
    Medium,
    /// By their square roots.
    Large,
}

impl Book {
    /// A move that is not banned, repeats no position, and does not end the game but by winning it.
    pub(crate) fn choose(
        &self,
        game: &Game,
        (rules, banned): (Rules, &[Move]),
        randomness: Randomness,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let mut moves = self.moves_at(&Mirrored::new(game.position()));
        moves.retain(|entry| entry.weight > 0 && !banned.contains(&entry.mv) && is_harmless(game, entry.mv, rules));
        let power = match randomness {
            Randomness::None => return moves.first().map(|entry| entry.mv),
            Randomness::Small => 2.0,
            Randomness::Medium => 1.0,
            Randomness::Large => 0.5,
        };
        moves.choose_weighted(rng, |entry| f64::from(entry.weight).powf(power)).ok().map(|entry| entry.mv)
    }
}

/// Even a repetition that forfeits nothing is left to the search, which knows whether a draw is wanted.
fn is_harmless(game: &Game, mv: Move, rules: Rules) -> bool {
    let mut after = game.clone();
    let win = Outcome::Win(game.position().side_to_move());
    if after.play(mv).is_err() || after.history().recurrence().is_some() {
        return false;
    }
    after.verdict(rules).is_none_or(|verdict| verdict.outcome == win)
        && Referee::new(rules.set).forfeit(game.history(), mv).is_none()
}

/// The books that an engine plays from.
pub(crate) struct Books {
    /// The first that has a move for a position decides. If there is none, the built-in book is used.
    pub(crate) chosen: Vec<Book>,
    pub(crate) randomness: Randomness,
    rng: Xoshiro256PlusPlus,
}

impl Books {
    pub(crate) fn new() -> Books {
        Books { chosen: Vec::new(), randomness: Randomness::default(), rng: random::rng() }
    }

    pub(crate) fn choose(&mut self, game: &Game, rules: Rules, banned: &[Move]) -> Option<Move> {
        let books = if self.chosen.is_empty() { std::slice::from_ref(Book::built_in()) } else { &self.chosen };
        books.iter().find_map(|book| book.choose(game, (rules, banned), self.randomness, &mut self.rng))
    }
}
