//! Choosing among a position's book moves.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Book, Mirrored};
use crate::board::{Move, Position};
use crate::rules::{Game, Outcome, Rules};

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
        let mut moves = self.moves(&Mirrored::new(game.position()));
        moves.retain(|entry| entry.weight > 0 && !banned.contains(&entry.mv) && is_harmless(game, entry.mv, rules));
        let power = match randomness {
            Randomness::None => return moves.first().map(|entry| entry.mv),
            Randomness::Small => 2.0,
            Randomness::Medium => 1.0,
            Randomness::Large => 0.5,
        };
        moves.choose_weighted(rng, |entry| f64::from(entry.weight).powf(power)).ok().map(|entry| entry.mv)
    }

    /// Shows `visit` each position that the book can play into from the start, with the fewest moves that lead there.
    pub(crate) fn each_played_line(&self, mut visit: impl FnMut(&[Move], &Position)) {
        let (mut queue, mut seen) = (VecDeque::from([(Vec::new(), Mirrored::new(&Position::start()))]), HashSet::new());
        while let Some((line, at)) = queue.pop_front() {
            visit(&line, &at.position);
            for entry in self.moves(&at).into_iter().filter(|entry| entry.weight > 0) {
                let next = at.after(entry.mv);
                if seen.insert(next.key()) {
                    queue.push_back(([&line[..], &[entry.mv]].concat(), next));
                }
            }
        }
    }

    /// A line of up to `plies` plies from one of the book's roots.
    pub(crate) fn random_line(&self, plies: usize, randomness: Randomness, rng: &mut impl Rng) -> Game {
        let mut game = self.roots.choose(rng).cloned().map_or_else(Game::default, Game::new);
        while game.moves().len() < plies
            && let Some(mv) = self.choose(&game, (Rules::default(), &[]), randomness, rng)
            && game.play(mv).is_ok()
        {}
        game
    }
}

/// Even a repetition that forfeits nothing is left to the search, which knows whether a draw is wanted.
fn is_harmless(game: &Game, mv: Move, rules: Rules) -> bool {
    let mut after = game.clone();
    let win = Outcome::Win(game.position().side_to_move());
    if after.play(mv).is_err() || after.history().recurrence().is_some() {
        return false;
    }
    after.verdict(rules).is_none_or(|verdict| verdict.outcome == win) && game.forfeit(mv, rules.set).is_none()
}

/// The books that an engine plays from.
pub(crate) struct Shelf {
    /// The first that has a move for a position decides. If there is none, the built-in book is used.
    pub(crate) books: Vec<Book>,
    pub(crate) randomness: Randomness,
    rng: Xoshiro256PlusPlus,
}

impl Shelf {
    pub(crate) fn new() -> Shelf {
        let rng = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(0));
        Shelf { books: Vec::new(), randomness: Randomness::default(), rng }
    }

    pub(crate) fn choose(&mut self, game: &Game, rules: Rules, banned: &[Move]) -> Option<Move> {
        let books = if self.books.is_empty() { std::slice::from_ref(Book::built_in()) } else { &self.books };
        books.iter().find_map(|book| book.choose(game, (rules, banned), self.randomness, &mut self.rng))
    }
}
