//! A win by the repetition rules is announced only if it can be forced.

use std::assert_matches;

use hanxin::{Color, Engine, Game, Limits, Outcome, Position, RuleSet, Rules, Score};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const SETS: [RuleSet; 3] = [RuleSet::Asian, RuleSet::Computer, RuleSet::Mainland];
/// Red must check or be mated.
const CHECKS_OR_MATE: &str = "4k4/8R/9/9/9/9/9/9/9/rrEA1K3 w";
/// Black must check or chase, and may do both in turn.
const MIXED_CYCLES: &str = "3aka3/4n4/9/9/9/9/9/7C1/7r1/3AK4 w";

fn engine(set: RuleSet) -> Engine {
    let mut engine = Engine::with_hash(4).unwrap();
    engine.set_rules(Rules::new(set));
    engine
}

fn score(line: &str, set: RuleSet, nodes: u64) -> Score {
    engine(set).search(&line.parse().unwrap(), &Limits::nodes(nodes))[0].score
}

fn play_out(mut game: Game, set: RuleSet, nodes: u64) -> Outcome {
    let mut engines = [engine(set), engine(set)];
    loop {
        if let Some(verdict) = game.verdict(Rules::new(set)) {
            return verdict.outcome;
        }
        let line = engines[game.position().side_to_move() as usize].search(&game, &Limits::nodes(nodes));
        game.play(line[0].pv[0]).unwrap();
    }
}

#[test]
fn cycles_that_can_be_mixed_are_no_win_where_mixing_is_allowed() {
    for set in [RuleSet::Asian, RuleSet::Computer] {
        let score = score(MIXED_CYCLES, set, 300_000);
        assert_matches!(score, Score::Centipawns(-9_999..10_000), "{set}");
    }
}

#[test]
fn a_side_that_can_only_check_is_known_to_be_lost() {
    for set in SETS {
        assert!(score(CHECKS_OR_MATE, set, 100_000) < Score::Centipawns(-10_000), "{set}");
    }
}

#[test]
fn a_contested_cycle_is_scored_by_the_reading_that_is_worse_for_the_searcher() {
    let last_move = |line: &str| {
        let (mut game, mut limits): (Game, _) = (line.parse().unwrap(), Limits::depth(2));
        limits.only.extend(game.undo());
        engine(RuleSet::Asian).search(&game, &limits)[0].score
    };
    let by_black = last_move("3k5/9/9/9/9/9/9/9/cr1CAK3/9 w moves d1d3 b1b3 d3d1 b3b1 d1d3 b1b3 d3d1 b3b1");
    let by_red = last_move("3k5/9/9/9/9/9/3C5/9/cr2AK3/9 b moves b1b3 d3d1 b3b1 d1d3 b1b3 d3d1 b3b1 d1d3");
    assert_eq!((by_black.win_by_rule(), by_red), (Some(-1), Score::Centipawns(0)));
}

/// One of the two positions with a piece added and a few moves made at random.
fn nearby(rng: &mut impl Rng) -> Option<Game> {
    let mut setup = [CHECKS_OR_MATE, MIXED_CYCLES].choose(rng)?.parse::<Position>().ok()?.setup();
    let square =
        hanxin::Square::new(rng.random_range(0..9), rng.random_range(0..10)).filter(|&at| setup.get(at).is_none())?;
    setup.set(square, hanxin::Piece::from_letter(*['P', 'p', 'a', 'b', 'A', 'n', 'c', 'C'].choose(rng)?));
    let mut game = Game::new(setup.validate().ok()?);
    for _ in 0..rng.random_range(0..3) {
        game.play(*game.position().legal_moves().choose(rng)?).ok()?;
    }
    game.verdict(Rules::default()).is_none().then_some(game)
}

#[test]
fn each_win_by_rule_that_is_announced_is_won() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(21);
    for set in SETS {
        let announced = std::iter::repeat_with(|| nearby(&mut rng)).flatten().take(400).filter_map(|game| {
            let plies = engine(set).search(&game, &Limits::nodes(10_000))[0].score.win_by_rule()?;
            let mover: Color = game.position().side_to_move();
            Some((game, if plies > 0 { mover } else { !mover }))
        });
        let announced = Vec::from_iter(announced.take(12));
        assert_eq!(announced.len(), 12, "{set}");
        for (game, winner) in announced {
            assert_eq!(play_out(game.clone(), set, 10_000), Outcome::Win(winner), "{set}: {game}");
        }
    }
}
