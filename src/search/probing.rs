//! The endgame tables in the search: the scores of positions, the choice of moves at the root, and the lines shown.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::MATE;
use super::{Info, Score};
use crate::board::{Move, MoveList, Position};
use crate::rules::{Game, Outcome, Rules, is_dead};
use crate::tablebase::{Horizon, Tablebase, Value};

/// With no more plies than this left to the move limit, the search can see for itself which win beats it.
const NEAR_THE_LIMIT: u32 = 24;

pub(super) struct Probing<'a> {
    tables: &'a Tablebase,
    game: &'a Game,
    rules: Rules,
    horizon: Horizon,
    root: Option<Value>,
    hits: AtomicU64,
}

impl<'a> Probing<'a> {
    pub(super) fn new(tables: &'a Tablebase, game: &'a Game, rules: Rules) -> Probing<'a> {
        let root = tables.may_have(game.position()).then(|| tables.known(game.position())).flatten();
        let (horizon, hits) = (Horizon::new(tables, game, rules), AtomicU64::new(root.is_some().into()));
        Probing { tables, game, rules: game.rules_from_here(rules), horizon, root, hits }
    }

    /// The score of a position that needs no search.
    #[inline(always)]
    pub(super) fn score(&self, position: &Position, ply: usize) -> Option<i32> {
        if self.tables.may_have(position) { self.look_up(position, ply) } else { None }
    }

    #[inline(never)]
    fn look_up(&self, position: &Position, ply: usize) -> Option<i32> {
        let value = self.tables.known(position)?;
        self.hits.fetch_add(1, Relaxed);
        let mate = self.horizon.holds(value, position, ply).then_some(value.plies())?;
        match mate.map(|plies| MATE - ply as i32 - plies as i32) {
            Some(score) => Some(if value.is_win() { score } else { -score }),
            // A drawn game is still played to give the opponent the most chances to go wrong.
            None => (self.root != Some(Value::DRAW)).then_some(0),
        }
    }

    /// Whether the tables score every one of these moves, which leaves nothing to search.
    pub(super) fn scores_all(&self, mut moves: impl Iterator<Item = Move>) -> bool {
        self.root.is_some() && moves.all(|mv| self.score(&after(self.game.position(), mv), 1).is_some())
    }

    /// Keeps the shortest wins, or the moves that hold the draw, or the longest defences.
    pub(super) fn keep_best(&self, moves: &mut MoveList) {
        let position = self.game.position();
        let values: Option<Vec<_>> =
            self.root.and_then(|_| moves.iter().map(|&mv| Some((mv, self.value_of(mv)?))).collect());
        let Some(values) = values else { return };
        let Some(best) = values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank()) else { return };
        let plies_left = self.horizon.plies_left(position);
        let is_too_slow = best.plies().is_some_and(|plies| plies > plies_left);
        let is_kept = |&(mv, value): &(Move, Value)| match () {
            () if value == best => true,
            () if !is_too_slow => false,
            // Only a capture can then save the win, and the search must find it or prevent it.
            () => best.is_loss() || value.is_win() && (position.is_capture(mv) || plies_left <= NEAR_THE_LIMIT),
        };
        moves.retain_from(0, |mv| values.iter().any(|entry| entry.0 == mv && is_kept(entry)));
    }

    /// A move is a draw if the rules draw the game after it, and no win if they may after the reply.
    fn value_of(&self, mv: Move) -> Option<Value> {
        let mut game = self.game.clone();
        let is_drawn = |game: &Game| game.verdict(self.rules).is_some_and(|verdict| verdict.outcome == Outcome::Draw);
        game.play(mv).ok()?;
        let value = self.tables.known(game.position())?.before();
        let may_be_drawn = |mut game: Game| {
            game.position()
                .legal_list()
                .iter()
                .any(|&reply| game.play(reply).is_ok() && (is_drawn(&game), game.undo()).0)
        };
        Some(if is_drawn(&game) || value.is_win() && may_be_drawn(game) { Value::DRAW } else { value })
    }

    /// Marks a line that rests on the tables, and plays out its mate while there is time.
    pub(super) fn annotate(&self, info: &mut Info, has_time: impl Fn() -> bool) {
        info.tablebase_hits = self.hits.load(Relaxed);
        let end = info.pv.iter().fold(self.game.position().clone(), |position, &mv| after(&position, mv));
        let value = self.tables.may_have(&end).then(|| self.tables.known(&end)).flatten();
        let is_held = || self.tables.known(&after(self.game.position(), info.pv[0])) == Some(Value::DRAW);
        match info.score {
            Score::Mate(_) => {
                let goes_on = end.has_legal_move() && value.is_some_and(|value| value.plies().is_some());
                info.is_from_tablebase = goes_on || self.root.is_some_and(|root| root.plies().is_some());
                if goes_on {
                    self.tables.complete(&mut info.pv, &end, has_time);
                }
            }
            score if self.root == Some(Value::DRAW) && score.win_by_rule().is_none() && is_held() => {
                (info.score, info.is_from_tablebase) = (Score::Centipawns(0), true);
            }
            score => {
                info.is_from_tablebase =
                    score == Score::Centipawns(0) && value == Some(Value::DRAW) && !is_dead(&end, self.rules.set);
            }
        }
    }
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.make(mv);
    next
}
