//! Games among computers, by which their strength is measured.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Color, Computer, Ending, Game, Level, Move, Position, Seating};

/// For so many rounds everyone makes a random advance.
const OPENING_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) enum Entrant {
    Level(Level),
    /// The yardstick: it takes the move that most shortens its distance left, and draws lots among equals.
    Greedy,
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let level = || text.parse().map(Entrant::Level).map_err(|cause| format!("{cause}; there is also 'greedy'"));
        if text == "greedy" { Ok(Entrant::Greedy) } else { level() }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Entrant::Level(level) => write!(f, "level {level}"),
            Entrant::Greedy => f.write_str("greedy"),
        }
    }
}

pub(crate) struct Trial {
    entrants: Vec<Entrant>,
    seating: Seating,
    time: Duration,
    seed: u64,
}

pub(crate) struct Standings {
    /// For each entrant, how often they took each place.
    pub(crate) places: Vec<Vec<usize>>,
    /// The games in which someone finished, and those that were played to the last place.
    pub(crate) with_finisher: u32,
    pub(crate) played_out: u32,
}

impl Trial {
    pub(crate) fn new(entrants: &[Entrant], time: Duration, seed: u64) -> Result<Trial, String> {
        Ok(Trial { entrants: entrants.to_vec(), seating: Seating::of(entrants.len())?, time, seed })
    }

    pub(crate) fn run(&self, games: u32, after_each: impl Fn()) -> Standings {
        let places = vec![vec![0; self.entrants.len()]; self.entrants.len()];
        let mut standings = Standings { places, with_finisher: 0, played_out: 0 };
        for number in 0..games {
            let (game, colors) = self.play(number as usize);
            for (place, color) in game.ranking() {
                standings.places[colors.iter().take_while(|&&other| other != color).count()][place - 1] += 1;
            }
            standings.with_finisher += u32::from(game.position().finishers().next().is_some());
            standings.played_out += u32::from(game.ending() == Some(Ending::Finished));
            after_each();
        }
        standings
    }

    /// The game of that number, and which colour each entrant had. An opening is played once from every seat.
    pub(crate) fn play(&self, number: usize) -> (Game, Vec<Color>) {
        let players = self.entrants.len();
        let mut colors = self.seating.0.to_vec();
        colors.rotate_left(number % players);
        let lots = |stream: usize| Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ stream as u64);
        let (mut opening, mut random) = (lots(number / players), lots(!number));
        let mut game = Game::new(Position::start(self.seating));
        while game.ending().is_none() {
            let position = game.position();
            let entrant = self.entrants[colors.iter().take_while(|&&color| color != position.turn()).count()];
            game.make(match entrant {
                _ if game.turns().len() < OPENING_ROUNDS * players => longest_advance(position, 1, &mut opening),
                Entrant::Greedy => longest_advance(position, i32::MAX, &mut random),
                Entrant::Level(level) => Computer { level, time: self.time }.choose(&game, &mut random, || false),
            });
        }
        (game, colors)
    }
}

/// Any advance beyond `enough` counts as no longer.
fn longest_advance(position: &Position, enough: i32, random: &mut impl Rng) -> Move {
    let advance = |&mv: &Move| position.advance(mv).min(enough);
    let mut moves = position.legal_moves();
    let longest = moves.iter().map(advance).max();
    moves.retain(|mv| Some(advance(mv)) == longest);
    moves.choose(random).copied().unwrap_or(Move::Pass)
}
