//! Playing below full strength, with the mistakes that people make: looking only a little way ahead, misjudging the
//! moves that are looked at, and now and then not asking what the opponent will reply.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::{Info, Limits};
use crate::board::{Move, Position};
use crate::rules::{Game, Outcome, Rules};

/// How a level below full strength thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    depth: u32,
    /// How often it looks one ply deeper.
    deeper: f64,
    /// How many of the best moves it weighs.
    pub(crate) candidates: usize,
    /// The most by which it misjudges a move, in centipawns.
    error: i32,
    /// How often it moves without thinking of the reply.
    haste: f64,
}

const fn skill(depth: u32, candidates: usize, error: i32, haste: f64) -> Skill {
    Skill { depth, deeper: 0.0, candidates, error, haste }
}

const LEVELS: [Skill; 7] = [
    skill(1, 24, 300, 0.6),
    skill(1, 12, 180, 0.25),
    skill(2, 8, 120, 0.1),
    skill(3, 5, 80, 0.03),
    skill(4, 4, 45, 0.0),
    skill(6, 2, 25, 0.0),
    skill(9, 1, 0, 0.0),
];

/// Ratings, as matches between them gave. One between two of them gets a blend.
const RATED: [(u32, Skill); 9] = [
    (200, skill(1, 40, 480, 0.8)),
    (400, LEVELS[0]),
    (730, LEVELS[1]),
    (1110, LEVELS[2]),
    (1510, LEVELS[3]),
    (1860, LEVELS[4]),
    (2370, LEVELS[5]),
    (3000, LEVELS[6]),
    (3400, skill(13, 1, 0, 0.0)),
];

impl Skill {
    /// The level of full strength. The weakest is 1.
    pub(crate) const FULL: usize = LEVELS.len() + 1;

    /// The ratings that can be asked for. The highest is full strength.
    pub(crate) const RATINGS: RangeInclusive<u32> = RATED[0].0..=RATED[RATED.len() - 1].0;

    /// `None` stands for full strength.
    pub(crate) fn of_level(level: usize) -> Option<Skill> {
        LEVELS.get(level.saturating_sub(1)).copied()
    }

    /// `None` stands for full strength.
    pub(crate) fn of_elo(elo: u32) -> Option<Skill> {
        let above = RATED.iter().position(|&(rating, _)| rating > elo)?.max(1);
        let ((low, weaker), (high, stronger)) = (RATED[above - 1], RATED[above]);
        let share = f64::from(elo.saturating_sub(low)) / f64::from(high - low);
        let blend = |part: fn(Skill) -> f64| part(weaker) + share * (part(stronger) - part(weaker));
        let depth = blend(|skill| skill.depth.into());
        Some(Skill {
            depth: depth as u32,
            deeper: depth.fract(),
            candidates: blend(|skill| skill.candidates as f64).ceil() as usize,
            error: blend(|skill| skill.error.into()) as i32,
            haste: blend(|skill| skill.haste),
        })
    }

    pub(crate) fn narrow(self, limits: &Limits, rng: &mut impl Rng) -> Limits {
        let own = self.depth + u32::from(rng.random_bool(self.deeper));
        Limits { depth: Some(limits.depth.map_or(own, |depth| depth.min(own))), ..limits.clone() }
    }

    /// The line that seems best. No error is as large as a mate, so one that was seen is played or avoided.
    pub(crate) fn choose(self, lines: Vec<Info>, rng: &mut impl Rng) -> Option<Info> {
        let error = if lines.first()?.score.number().abs() > 10_000 { 0 } else { self.error };
        let judged = lines.into_iter().rev().map(|line| (line.score.number() + misjudgement(error, rng), line));
        judged.max_by_key(|&(score, _)| score).map(|(_, line)| Info { multipv: 1, ..line })
    }

    /// Now and then, the move that looks best if there were no reply: it may take a guarded piece or ignore a threat.
    pub(crate) fn hasty_move(
        self,
        (game, limits, rules): (&Game, &Limits, Rules),
        evaluate: impl Fn(&Position) -> i32,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        if !limits.only.is_empty() || !rng.random_bool(self.haste) {
            return None;
        }
        let (mover, mut after) = (game.position().side_to_move(), game.clone());
        let moves = game.position().legal_moves().into_iter().filter(|mv| !limits.banned.contains(mv));
        let judged = moves.filter_map(|mv| {
            after.play(mv).ok()?;
            let impression = match after.verdict(rules).map(|verdict| verdict.outcome) {
                Some(Outcome::Win(winner)) => (winner == mover).then_some(i32::MAX),
                Some(Outcome::Draw) => Some(0),
                None => Some(misjudgement(self.error, rng) - evaluate(after.position())),
            };
            after.undo();
            Some((impression?, mv))
        });
        judged.max_by_key(|&(impression, _)| impression).map(|(_, mv)| mv)
    }
}

/// Small errors are commoner than large ones.
fn misjudgement(most: i32, rng: &mut impl Rng) -> i32 {
    rng.random_range(0..=most) - rng.random_range(0..=most)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Engine;

    fn choices(level: usize, line: &str, limits: &Limits) -> HashSet<String> {
        let (mut engine, game) = (Engine::with_hash(1).unwrap(), line.parse().unwrap());
        engine.skill = Skill::of_level(level);
        (0..60).map(|_| engine.search(&game, limits)[0].best_move().unwrap().to_string()).collect()
    }

    #[test]
    fn every_level_mates_in_one() {
        let fen = "2baka3/9/9/9/9/4C4/9/7C1/r8/3K5 w";
        for level in 1..=Skill::FULL {
            for mv in choices(level, fen, &Limits::depth(3)) {
                let game: Game = format!("{fen} moves {mv}").parse().unwrap();
                assert!(!game.position().has_legal_move(), "level {level} played {mv}");
            }
        }
    }

    #[test]
    fn a_higher_rating_never_looks_less_far_or_errs_more() {
        let skills = Vec::from_iter((0..=u32::from(u16::MAX)).map_while(Skill::of_elo));
        assert_eq!(skills.len() as u32, *Skill::RATINGS.end());
        for pair in skills.windows(2) {
            let [low, high] =
                [pair[0], pair[1]].map(|it| [f64::from(it.depth) + it.deeper, -f64::from(it.error), -it.haste]);
            assert!(low.iter().zip(high).all(|(&low, high)| low <= high), "{pair:?}");
        }
    }

    #[test]
    fn a_seed_repeats_a_game() {
        let play = |seed| {
            let (mut engine, mut game) = (Engine::with_hash(1).unwrap(), Game::default());
            engine.set_elo(Some(900));
            engine.set_seed(seed);
            for _ in 0..12 {
                game.play(engine.search(&game, &Limits::depth(9))[0].best_move().unwrap()).unwrap();
            }
            Vec::from_iter(game.moves())
        };
        assert_eq!(play(Some(7)), play(Some(7)));
        assert_ne!(play(Some(7)), play(Some(8)));
        assert_ne!(play(None), play(None));
    }

    #[test]
    fn only_a_beginner_gives_a_chariot_for_a_guarded_horse() {
        // With no pawns, the exchange would lead to a textbook draw.
        let fen = "r2akab2/9/4b4/2p3p1p/n8/9/2P3P1P/9/9/R1BAKAB2 w";
        assert!(choices(1, fen, &Limits::depth(4)).contains("a0a5"));
        assert!(!choices(6, fen, &Limits::depth(4)).contains("a0a5"));
    }

    #[test]
    fn a_beginner_varies_but_keeps_to_the_allowed_moves() {
        let moves = Position::start().legal_moves();
        let limits = Limits { banned: moves[4..].to_vec(), ..Limits::depth(2) };
        let played = choices(1, "startpos", &limits);
        assert!(played.len() > 1);
        assert!(played.iter().all(|mv| moves[..4].contains(&mv.parse().unwrap())));
    }
}
