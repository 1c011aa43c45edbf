//! Whether a move keeps to an exercise's goal: by the tables where they know, and otherwise by search.

use serde::{Deserialize, Serialize};

use super::endgames::Goal;
use crate::board::Move;
use crate::engine::Engine;
use crate::rules::{Game, Outcome, Rules};
use crate::search::{Control, Info, Limits, Score};
use crate::tablebase::Tablebase;

const PROVING_NODES: u64 = 300_000;
const SEARCH_NODES: u64 = 60_000;
/// A move is as good as the best unless it gives away this many thousandths of a game, or this many centipawns.
const NEGLIGIBLE: (u32, i32) = (60, 250);

/// What was found of the student's move after `ply` plies.
#[derive(Serialize, Deserialize)]
pub(in crate::play::xiangqi) struct Judged {
    pub(super) ply: usize,
    pub(super) is_kept: bool,
    /// If it keeps the goal in a way of its own, the solution from this move on. If it does not, the right move.
    pub(super) moves: Vec<String>,
}

pub(super) struct Coach {
    /// Up to the move.
    pub(super) game: Game,
    pub(super) mv: Move,
    pub(super) goal: Goal,
    /// The solution's move, if the game has kept to it so far.
    pub(super) expected: Option<Move>,
    /// A move that is known to be wrong.
    pub(super) mistake: Option<Move>,
    pub(super) rules: Rules,
}

impl Coach {
    pub(super) fn judge(&self, engine: &mut Engine, tables: Option<&Tablebase>, control: &Control) -> Judged {
        let mut after = self.game.clone();
        let outcome = after.play(self.mv).ok().and_then(|()| after.verdict(self.rules)).map(|verdict| verdict.outcome);
        let kept = match (self.goal, outcome) {
            _ if self.mistake == Some(self.mv) => None,
            (_, Some(Outcome::Win(winner))) => (winner == self.game.position().side_to_move()).then(|| vec![self.mv]),
            (Goal::Mate(_) | Goal::Win, Some(Outcome::Draw)) => None,
            (Goal::Hold, Some(Outcome::Draw)) => Some(Vec::new()),
            (Goal::Mate(moves), _) => self.mate_in_time(moves, engine, control),
            (goal, _) => {
                let value = tables.filter(|_| goal != Goal::Best).and_then(|tables| tables.known(after.position()));
                let by_tables = value.map(|value| if goal == Goal::Win { value.is_loss() } else { !value.is_win() });
                by_tables.unwrap_or_else(|| self.is_as_good(engine, control)).then(|| vec![self.mv])
            }
        };
        let (ply, is_kept) = (self.game.moves().len(), kept.is_some());
        let moves = kept.unwrap_or_else(|| Vec::from_iter(self.right_move(engine, control)));
        Judged { ply, is_kept, moves: moves.iter().map(Move::to_string).collect() }
    }

    fn mate_in_time(&self, moves: usize, engine: &mut Engine, control: &Control) -> Option<Vec<Move>> {
        let plies = (2 * moves).checked_sub(self.game.moves().len() + 1)?;
        let proved =
            engine.with_solver(&self.game, &Limits::nodes(PROVING_NODES), |solver| solver.mate_by(self.mv, plies));
        proved.or_else(|| {
            // The solver is slow to find the quiet moves of a long mate.
            let found = (plies > 5).then(|| self.search(vec![self.mv], engine, control))?;
            matches!(found.score, Score::Mate(moves @ 1..) if 2 * moves as usize - 1 <= plies).then_some(found.pv)
        })
    }

    fn is_as_good(&self, engine: &mut Engine, control: &Control) -> bool {
        let [best, played] = [self.expected, Some(self.mv)].map(|only| {
            let line = self.search(Vec::from_iter(only), engine, control);
            let [win, draw, _] = line.wdl(self.game.position());
            (win + draw / 2, line.score.number().clamp(-3_000, 3_000))
        });
        played.0 + NEGLIGIBLE.0 > best.0 && played.1 + NEGLIGIBLE.1 > best.1
    }

    fn right_move(&self, engine: &mut Engine, control: &Control) -> Option<Move> {
        let mate = || match self.goal {
            Goal::Mate(_) => {
                engine.solve_with(&self.game, &Limits::nodes(PROVING_NODES), control).line.first().copied()
            }
            _ => None,
        };
        self.expected
            .or_else(mate)
            .or_else(|| self.search(Vec::new(), engine, control).best_move())
            .filter(|&mv| mv != self.mv)
    }

    /// It starts afresh, so that a move is judged the same each time.
    fn search(&self, only: Vec<Move>, engine: &mut Engine, control: &Control) -> Info {
        engine.new_game();
        engine.search_with(&self.game, &Limits { only, ..Limits::nodes(SEARCH_NODES) }, control, |_| {}).swap_remove(0)
    }
}
