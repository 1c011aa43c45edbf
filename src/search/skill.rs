//! Playing below full strength, with the mistakes that people make: looking only a little way ahead, misjudging the
//! moves that are looked at, and now and then not asking what the opponent will reply.

use rand::Rng;

use super::{Info, Limits};
use crate::board::{Move, Position};
use crate::rules::{Game, Outcome, Rules};

/// How a level below full strength thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    depth: u32,
    /// How many of the best moves it weighs.
    pub(crate) candidates: usize,
    /// The most by which it misjudges a move, in centipawns.
    error: i32,
    /// How often it moves without thinking of the reply.
    haste: f64,
}

const LEVELS: [Skill; 7] = [
    Skill { depth: 1, candidates: 24, error: 300, haste: 0.6 },
    Skill { depth: 1, candidates: 12, error: 180, haste: 0.25 },
    Skill { depth: 2, candidates: 8, error: 120, haste: 0.1 },
    Skill { depth: 3, candidates: 5, error: 80, haste: 0.03 },
    Skill { depth: 4, candidates: 4, error: 45, haste: 0.0 },
    Skill { depth: 6, candidates: 2, error: 25, haste: 0.0 },
    Skill { depth: 9, candidates: 1, error: 0, haste: 0.0 },
];

impl Skill {
    /// The level of full strength. The weakest is 1.
    pub(crate) const FULL: usize = LEVELS.len() + 1;

    /// `None` stands for full strength.
    pub(crate) fn of_level(level: usize) -> Option<Skill> {
        LEVELS.get(level.saturating_sub(1)).copied()
    }

    pub(crate) fn narrow(self, limits: &Limits) -> Limits {
        Limits { depth: Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth))), ..limits.clone() }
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
