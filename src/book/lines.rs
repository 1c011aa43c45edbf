//! A book's lines, as openings for matches and for self-play.

use std::collections::{HashSet, VecDeque};

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Book, Mirrored, Randomness};
use crate::board::{Move, Position};
use crate::rules::{Game, Rules};

impl Book {
    /// Shows `visit` each position that the book can play into from the start, with the fewest moves that lead there.
    pub(crate) fn each_played_line(&self, mut visit: impl FnMut(&[Move], &Position)) {
        let (mut queue, mut seen) = (VecDeque::from([(Vec::new(), Mirrored::new(&Position::start()))]), HashSet::new());
        while let Some((line, at)) = queue.pop_front() {
            visit(&line, &at.position);
            for entry in self.moves_at(&at).into_iter().filter(|entry| entry.weight > 0) {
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
