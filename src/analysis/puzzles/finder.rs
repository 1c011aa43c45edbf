//! Which positions of a game are puzzles.

use std::sync::Arc;

use super::puzzle::Puzzle;
use crate::board::{Move, Position};
use crate::engine::Engine;
use crate::records::Entry;
use crate::rules::Game;
use crate::search::{Info, Limits, Score, Soundness};

/// A position is searched in full only if a search of this share of the nodes finds it won.
const GLANCE: u64 = 20;
/// The expected result, in thousandths, that a glance must give; that the best move must; and that the next best may.
const PROMISING: u32 = 750;
const WINNING: u32 = 900;
const NOT_WINNING: u32 = 650;
/// In the solver's moves.
const LONGEST_MATE: i32 = 8;
const LONGEST_WIN: usize = 4;

pub(super) struct Finder<'a> {
    pub(super) engine: &'a mut Engine,
    /// For each full search.
    pub(super) nodes: u64,
}

fn expected(info: &Info, position: &Position) -> u32 {
    let [win, draw, _] = info.wdl(position);
    win + draw / 2
}

impl Finder<'_> {
    pub(super) fn find_all(&mut self, entry: &Arc<Entry>) -> Vec<Puzzle> {
        let (mut position, moves) = (entry.record().start().clone(), Vec::from_iter(entry.record().moves()));
        let (mut puzzles, mut next_ply, mut last_capture) = (Vec::new(), 0, None);
        for ply in 0..=moves.len() {
            // A puzzle is shown without the moves before it, so it must not depend on them.
            let mut setup = position.setup();
            (setup.halfmove_clock, setup.move_number) = (0, 1);
            if let Some(start) = setup.validate().ok().filter(|_| ply >= next_ply)
                && let Some((solution, score)) = self.solution(&start)
                && !is_trivial(&start, &solution, score, last_capture)
            {
                // What follows in the game is the same puzzle again.
                next_ply = ply + 1 + solution.iter().zip(&moves[ply..]).take_while(|(one, other)| one == other).count();
                let difficulty = self.difficulty(&start, &solution);
                puzzles.push(Puzzle { position: start, solution, score, difficulty, source: Arc::clone(entry), ply });
            }
            if let Some(&mv) = moves.get(ply) {
                last_capture = position.is_capture(mv).then_some(mv);
                position.make(mv);
            }
        }
        puzzles
    }

    fn search(&mut self, game: &Game, nodes: u64, lines: usize) -> Vec<Info> {
        let limits = Limits::nodes(nodes.max(1));
        self.engine.set_multipv(lines);
        self.engine.start_afresh(&limits);
        self.engine.search(game, &limits)
    }

    /// The best line, if no other move comes near it.
    fn only_win(&mut self, game: &Game, nodes: u64, [winning, not_winning]: [u32; 2]) -> Option<Info> {
        let [best, second] = <[Info; 2]>::try_from(self.search(game, nodes, 2)).ok()?;
        let is_lone_mate = matches!(best.score, Score::Mate(1..)) && !matches!(second.score, Score::Mate(1..));
        let is_alone = is_lone_mate || expected(&second, game.position()) <= not_winning;
        (is_alone && expected(&best, game.position()) >= winning && best.score.win_by_rule().is_none()).then_some(best)
    }

    fn solution(&mut self, start: &Position) -> Option<(Vec<Move>, Score)> {
        let mut game = Game::new(start.clone());
        self.only_win(&game, self.nodes / GLANCE, [PROMISING; 2])?;
        let best = self.only_win(&game, self.nodes, [WINNING, NOT_WINNING])?;
        if let Score::Mate(moves) = best.score {
            return self.mate(&game).filter(|_| moves <= LONGEST_MATE);
        }
        let (score, mut line) = (best.score, best.pv);
        // It goes on while the solver again has only one way to win.
        loop {
            game.play(*line.first()?).ok()?;
            let reply = line.get(1).copied().filter(|_| game.moves().len() < 2 * LONGEST_WIN - 1);
            let mut next = game.clone();
            match reply
                .and_then(|reply| next.play(reply).ok())
                .and_then(|()| self.only_win(&next, self.nodes, [WINNING, NOT_WINNING]))
            {
                // So it was a mate all along, and too deep to be checked.
                Some(Info { score: Score::Mate(_), .. }) => return None,
                Some(best) => (game, line) = (next, best.pv),
                None => return Some((game.moves().collect(), score)),
            }
        }
    }

    /// A mate must be proved, and have no dual before its last move.
    fn mate(&mut self, game: &Game) -> Option<(Vec<Move>, Score)> {
        let limits = Limits::nodes(self.nodes.saturating_mul(4));
        self.engine.set_multipv(1);
        let line = self.engine.solve(game, &limits).line;
        let found = self.engine.with_solver(game, &limits, |solver| solver.verify(&line));
        let is_unique = found.duals.iter().all(|&(index, _)| index > 0 && index + 1 == line.len());
        let score = Score::Mate(line.len().div_ceil(2) as i32);
        (found.soundness == Soundness::Sound && is_unique).then_some((line, score))
    }

    /// It grows with the length, with a quiet first move or a sacrifice, and if a very short search misses the move.
    fn difficulty(&mut self, start: &Position, solution: &[Move]) -> u32 {
        let (game, first) = (Game::new(start.clone()), solution[0]);
        let is_quiet = !start.is_capture(first) && !start.gives_check(first);
        let is_missed = self.search(&game, 1_000, 1)[0].best_move() != Some(first);
        let by_length = [1, 2, 2, 3, 3, 4][(solution.len() / 2).min(5)];
        (by_length + u32::from(is_quiet || !start.see_ge(first, 0)) + u32::from(is_missed)).min(5)
    }
}

/// Taking back, or taking a piece that hangs, is no puzzle.
fn is_trivial(start: &Position, solution: &[Move], score: Score, last_capture: Option<Move>) -> bool {
    let first = solution[0];
    let is_plain_capture = start.is_capture(first)
        && (last_capture.is_some_and(|last| last.to() == first.to()) || start.see_ge(first, 200));
    !matches!(score, Score::Mate(_)) && (is_plain_capture || start.in_check() && solution.len() == 1)
}
