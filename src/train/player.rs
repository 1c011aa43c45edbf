//! The engine playing itself. A game depends on the settings and its own number, and on nothing that came before.

use std::sync::Arc;

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::adjudication::{Adjudication, Ply};
use super::data::ScoredGame;
use super::duel::small_engine;
use super::mix::Mix;
use super::samples::{expected_result, is_middlegame, is_quiet};
use super::starts::{self, Opening};
use super::tree;
use crate::board::{Move, Position};
use crate::engine::Engine;
use crate::nnue::Network;
use crate::rules::{Game, Rules};
use crate::search::Limits;
use crate::tablebase::Tablebase;

/// The share of games that are played out, so that the network also learns how to finish.
const PLAYED_OUT: f64 = 0.12;
/// A game that is to be kept even starts with no larger lead.
const EVEN_START: i16 = 250;
/// So many unusable starts in a row mean that the openings are at fault.
const MOST_FAILURES: usize = 10_000;
/// A change in the expected result that suggests a blunder. One ply in twenty has one, and those make most of the noise.
const SWING: f32 = 0.1;
/// A move that was taken back gets twice the nodes, and at least this many.
const RETRY_NODES: u64 = 600;
const MOST_RETRIES: usize = 60;

pub(crate) struct SelfPlaySettings {
    pub(crate) network: Arc<Network>,
    /// If there are none, lines come from the built-in book.
    pub(crate) openings: Arc<[Opening]>,
    pub(crate) rules: Rules,
    pub(crate) tablebase: Option<Tablebase>,
    pub(crate) mix: Mix,
    pub(crate) seed: u64,
}

/// How a move is searched. A shallow search is best-first.
#[derive(Clone, Copy)]
struct Effort {
    nodes: u64,
    is_shallow: bool,
}

impl Effort {
    /// That for a move that was taken back.
    fn retry(self) -> Effort {
        Effort { nodes: self.nodes.saturating_mul(2).max(RETRY_NODES), ..self }
    }
}

/// How one game is played.
#[derive(Clone, Copy)]
struct Plan {
    effort: Effort,
    /// A start at which one side leads by more is dropped.
    largest_lead: i16,
    adjudication: Adjudication,
}

/// One thread's engine.
pub(super) struct Player {
    settings: Arc<SelfPlaySettings>,
    engine: Engine,
}

/// The ply to search again, if the next one's `score` is far from what the last of `plies` expected.
fn suspect(plies: &[Ply], score: i16, is_retried: bool) -> Option<usize> {
    let last = plies.last()?;
    let swing = expected_result(score) - expected_result(-last.score);
    if swing.abs() <= SWING {
        return None;
    }
    // The side that has lost by it moved last, or the ply before.
    let blamed = plies.len().checked_sub(if swing > 0.0 { 1 } else { 2 }).filter(|&ply| !plies[ply].is_retried);
    // A short search may also just fail to see what a long one did.
    blamed.or((last.is_retried && !is_retried).then_some(plies.len()))
}

impl Player {
    pub(super) fn new(settings: Arc<SelfPlaySettings>) -> anyhow::Result<Player> {
        let mut engine = small_engine(&settings.network, settings.mix.nodes.most())?;
        engine.set_rules(settings.rules);
        engine.set_tablebase(settings.tablebase.clone());
        Ok(Player { settings, engine })
    }

    /// Plays the game of this number, or returns `None` if the openings give no start that is even enough.
    pub(super) fn play(&mut self, number: u64) -> Option<ScoredGame> {
        // The seed is scrambled first, or neighbouring seeds would share their games under other numbers.
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(SplitMix64::seed_from_u64(self.settings.seed).next_u64() ^ number);
        self.engine.new_game();
        (0..MOST_FAILURES).find_map(|_| self.try_a_start(&mut rng))
    }

    /// Returns `None` if the start is too lopsided to learn from, or is past where the game would be left.
    fn try_a_start(&mut self, rng: &mut impl Rng) -> Option<ScoredGame> {
        let SelfPlaySettings { openings, mix, .. } = &*self.settings;
        let (start, largest_lead, is_opening) = match rng.random::<f64>() / mix.endings {
            ..0.5 => (starts::ending(rng)?, 1_200, false),
            ..1.0 => (starts::thinned(openings, rng)?, 600, false),
            _ => (starts::opening(openings, rng), 400, true),
        };
        let is_played_out = rng.random_bool(PLAYED_OUT);
        let (nodes, is_shallow) = mix.nodes.choose(rng);
        let [is_left_unfinished, is_kept_even] =
            [mix.unfinished, mix.kept_even].map(|share| is_opening && share > 0.0 && rng.random_bool(share));
        if is_left_unfinished && !is_middlegame(&start) {
            return None;
        }
        let largest_lead = if is_kept_even { EVEN_START } else { largest_lead };
        let adjudication = Adjudication { is_played_out, is_left_unfinished, is_kept_even };
        self.play_from(start, Plan { effort: Effort { nodes, is_shallow }, largest_lead, adjudication }, rng)
    }

    fn search(&mut self, game: &Game, Effort { nodes, is_shallow }: Effort) -> Option<(Move, i16)> {
        let limits =
            Limits { soft_nodes: Some(nodes), is_best_first: is_shallow, ..Limits::nodes(nodes.saturating_mul(20)) };
        let line = self.engine.search(game, &limits).swap_remove(0);
        Some((line.best_move()?, line.score.number() as i16))
    }

    /// A position from the tree of the last search, with its own score, if it turns out to be quiet.
    fn tree_position(
        &mut self,
        root: &Position,
        score: i16,
        effort: Effort,
        rng: &mut impl Rng,
    ) -> Option<(Position, i16)> {
        let position = tree::sample(self.engine.table(), root, score, rng)?;
        let (mv, score) = self.search(&Game::new(position.clone()), effort)?;
        is_quiet(&position, mv).then_some((position, score))
    }

    fn play_from(&mut self, start: Position, plan: Plan, rng: &mut impl Rng) -> Option<ScoredGame> {
        let (Plan { effort, largest_lead, adjudication }, settings) = (plan, Arc::clone(&self.settings));
        let SelfPlaySettings { mix, rules, tablebase, .. } = &*settings;
        let (mut game, mut plies, mut tree_positions) = (Game::new(start.clone()), Vec::new(), Vec::new());
        let (mut retries, mut is_retried) = (if mix.takes_back { MOST_RETRIES } else { 0 }, false);
        let outcome = loop {
            if let Some(verdict) = game.verdict(*rules) {
                break Some(verdict.outcome);
            }
            let (mv, score) = self.search(&game, if is_retried { effort.retry() } else { effort })?;
            let settled = tablebase.as_ref().and_then(|tables| tables.settled(&game, *rules));
            // An exact label is worth having however lopsided it is, or the network would meet only the tables' draws.
            if plies.is_empty() && score.abs() > largest_lead && settled.is_none() {
                return None;
            }
            if let Some(ply) = suspect(&plies, score, is_retried).filter(|_| retries > 0 && settled.is_none()) {
                // Without the position that showed the blunder, the network would never see a threat come true.
                if ply < plies.len() && is_quiet(game.position(), mv) {
                    tree_positions.push((game.position().clone(), score));
                }
                plies.drain(ply..).for_each(|_| _ = game.undo());
                (retries, is_retried) = (retries - 1, true);
                continue;
            }
            if mix.tree_positions > 0.0 && rng.random_bool(mix.tree_positions) {
                tree_positions.extend(self.tree_position(game.position(), score, effort, rng));
            }
            let side = game.position().side_to_move();
            game.play(mv).ok()?;
            let is_retried = std::mem::take(&mut is_retried);
            plies.push(Ply { mv, score, is_retried, is_middlegame: is_middlegame(game.position()) });
            if let Some(value) = settled {
                break Some(value.outcome(side));
            }
            if let Some(outcome) = adjudication.ending(&plies, game.position()) {
                break outcome;
            }
        };
        let plies: Vec<(Move, i16)> = plies.iter().map(|ply| (ply.mv, ply.score)).collect();
        (!plies.is_empty()).then_some(ScoredGame {
            start,
            plies,
            outcome,
            is_shallow: effort.is_shallow,
            tree_positions,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(mix: Mix) -> Vec<ScoredGame> {
        let (network, rules) = (Network::embedded(), Rules::default());
        let settings = SelfPlaySettings { network, openings: Arc::new([]), rules, tablebase: None, mix, seed: 1 };
        let mut player = Player::new(Arc::new(settings)).unwrap();
        (0..16).map(|number| player.play(number).unwrap()).collect()
    }

    /// The share of plies at which the expected result changes by over twice `SWING`.
    fn blunders(games: &[ScoredGame]) -> f32 {
        let pairs = || games.iter().flat_map(|game| game.plies.windows(2));
        let swing = |pair: &[(Move, i16)]| expected_result(pair[1].1) - expected_result(-pair[0].1);
        pairs().filter(|pair| swing(pair).abs() > 2.0 * SWING).count() as f32 / pairs().count() as f32
    }

    #[test]
    fn the_side_that_loses_by_a_swing_searches_its_last_move_again() {
        let plies = |retried: [bool; 3]| {
            retried.map(|is_retried| Ply { mv: Move::NONE, score: 10, is_retried, is_middlegame: true })
        };
        let fresh = plies([false; 3]);
        assert_eq!([-10, 60, 200, -200].map(|score| suspect(&fresh, score, false)), [None, None, Some(2), Some(1)]);
        assert_eq!([suspect(&[], 200, false), suspect(&fresh[..1], -200, false)], [None; 2]);
        assert_eq!(suspect(&plies([false, true, false]), -200, false), None);
        assert_eq!([false, true].map(|again| suspect(&plies([false, false, true]), 200, again)), [Some(3), None]);
    }

    #[test]
    fn taking_back_leaves_legal_games_with_fewer_blunders() {
        let plain = Mix { kept_even: 1.0, ..Mix::plain(30, 0.0) };
        let (careless, careful) = (games(plain.clone()), games(Mix { takes_back: true, ..plain }));
        assert!(blunders(&careful) < blunders(&careless) / 2.0);
        for ScoredGame { start, plies, .. } in careful {
            let mut game = Game::new(start);
            assert!(plies.iter().all(|&(mv, _)| game.play(mv).is_ok()));
        }
        assert!(careless.iter().all(|game| game.tree_positions.is_empty()));
    }

    #[test]
    fn a_shallow_game_is_legal_and_does_not_depend_on_the_games_before_it() {
        let (network, rules, mix) = (Network::embedded(), Rules::default(), Mix::recipe());
        let settings = SelfPlaySettings { network, openings: Arc::new([]), rules, tablebase: None, mix, seed: 1 };
        let mut player = Player::new(Arc::new(settings)).unwrap();
        let shallow = Vec::from_iter((0..).zip(games(Mix::recipe())).filter(|(_, game)| game.is_shallow));
        assert!(shallow.len() > 8 && shallow.iter().any(|(_, game)| !game.tree_positions.is_empty()));
        for (number, ScoredGame { start, plies, .. }) in shallow.into_iter().rev() {
            assert_eq!(player.play(number).unwrap().plies, plies);
            let mut game = Game::new(start);
            assert!(plies.iter().all(|&(mv, _)| game.play(mv).is_ok()));
        }
    }

    #[test]
    fn tree_positions_are_quiet_and_mostly_off_the_games_line() {
        let (mut all, mut played, mut plies) = (0, 0, 0);
        for game in games(Mix { kept_even: 1.0, tree_positions: 0.5, ..Mix::plain(100, 0.0) }) {
            let mut position = game.start.clone();
            for &(mv, _) in &game.plies {
                position.make(mv);
                played += game.tree_positions.iter().filter(|(other, _)| other.key() == position.key()).count();
            }
            assert!(game.tree_positions.iter().all(|(position, _)| !position.in_check()));
            (all, plies) = (all + game.tree_positions.len(), plies + game.plies.len());
        }
        assert!((plies / 8..plies / 2).contains(&all) && played < all / 4, "{plies} {all} {played}");
    }
}
