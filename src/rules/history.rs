//! The moves that led to a position, kept so that a repetition is quick to find.

use std::sync::LazyLock;

use super::{RuleSet, Rules};
use crate::board::{Color, Move, Position, Undo};

static START_KEY: LazyLock<u64> = LazyLock::new(|| Position::start().key());

const FILTER: usize = 2048;
/// A search knows of no more plies before it than this, so that its speed does not depend on the game's length.
const REMEMBERED: u32 = 2_000;
/// A side's checks beyond this many since the last capture may not count towards the move limit.
const COUNTED_CHECKS: u32 = 10;

/// A move that was played, with the position before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) mv: Move,
    pub(super) undo: Undo,
    pub(super) gives_check: bool,
    key: u64,
    /// How many moves before this one could be part of a repetition.
    reversible: u32,
}

/// A position and the moves that led to it. Games and the search both move through one of these.
#[derive(Clone, Debug)]
pub(crate) struct History {
    position: Position,
    pub(super) steps: Vec<Step>,
    /// Moves since the last capture or pass.
    reversible: u32,
    is_from_start: bool,
    /// How many earlier positions have each low part of a key. Most look-ups end here.
    filter: Box<[u16; FILTER]>,
}

/// How many plies ago the present position stood on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub(crate) last: usize,
    /// The time before that, which makes this the third occurrence.
    pub(crate) before_last: Option<usize>,
}

impl History {
    pub(crate) fn new(position: Position) -> History {
        let is_from_start =
            position.move_number() == 1 && position.halfmove_clock() == 0 && position.key() == *START_KEY;
        History { position, steps: Vec::new(), reversible: 0, is_from_start, filter: Box::new([0; FILTER]) }
    }

    /// A copy without the moves before the last capture, which no ruling looks at.
    pub(crate) fn recent(&self) -> History {
        let steps = self.recent_steps().to_vec();
        let mut recent = History {
            reversible: steps.len() as u32,
            steps,
            position: self.position.clone(),
            is_from_start: self.is_from_start,
            filter: Box::new([0; FILTER]),
        };
        for step in &recent.steps {
            let count = &mut recent.filter[step.key as usize % FILTER];
            *count = count.saturating_add(1);
        }
        recent
    }

    fn recent_steps(&self) -> &[Step] {
        &self.steps[self.steps.len() - self.reversible.min(REMEMBERED) as usize..]
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub(super) fn reversible_plies(&self) -> usize {
        self.reversible as usize
    }

    /// `None` unless the game is known from the standard start.
    pub(super) fn plies_from_start(&self) -> Option<u32> {
        self.is_from_start.then(|| 2 * (self.position.move_number() - 1) + self.position.side_to_move() as u32)
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        let key = self.position.key();
        let undo = self.position.make(mv);
        self.record(mv, undo, key);
        self.reversible = if undo.captured.is_empty() { self.reversible + 1 } else { 0 };
    }

    /// Passes the turn, for the search's null move. No repetition reaches across it.
    #[inline(always)]
    pub(crate) fn push_null(&mut self) {
        let key = self.position.key();
        let undo = self.position.make_null();
        self.record(Move::NONE, undo, key);
        self.reversible = 0;
    }

    #[inline(always)]
    fn record(&mut self, mv: Move, undo: Undo, key: u64) {
        let count = &mut self.filter[key as usize % FILTER];
        *count = count.saturating_add(1);
        self.steps.push(Step { mv, undo, key, gives_check: self.position.in_check(), reversible: self.reversible });
    }

    /// Takes back the last move or pass.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Move> {
        let step = self.steps.pop()?;
        if step.mv == Move::NONE {
            self.position.unmake_null(&step.undo);
        } else {
            self.position.unmake(step.mv, &step.undo);
        }
        // A count that has saturated stays so, and never hides a repetition.
        let count = &mut self.filter[step.key as usize % FILTER];
        *count -= u16::from(*count < u16::MAX);
        self.reversible = step.reversible;
        Some(step.mv)
    }

    #[inline(always)]
    pub(crate) fn recurrence(&self) -> Option<Recurrence> {
        if (self.filter[self.position.key() as usize % FILTER] == 0) | (self.reversible < 4) {
            return None;
        }
        self.find_recurrence()
    }

    fn find_recurrence(&self) -> Option<Recurrence> {
        let distances = (4..=self.reversible as usize).step_by(2);
        let mut found = distances.filter(|distance| self.steps[self.steps.len() - distance].key == self.position.key());
        Some(Recurrence { last: found.next()?, before_last: found.next() })
    }

    /// How many plies ago any position of the cycle of the last `plies` plies first stood. A ruling may reach that far.
    pub(super) fn reach_of_cycle(&self, plies: usize) -> usize {
        let steps = &self.steps[self.steps.len() - self.reversible as usize..];
        let recurring = steps[steps.len() - plies..].iter().filter(|step| self.filter[step.key as usize % FILTER] > 1);
        let firsts = recurring.filter_map(|step| steps.iter().position(|other| other.key == step.key));
        firsts.min().map_or(plies, |first| plies.max(steps.len() - first))
    }

    /// The keys of the positions that would end the game by occurring once more.
    pub(crate) fn keys_seen_twice(&self) -> Vec<u64> {
        let earlier = self.recent_steps().iter().map(|step| step.key);
        let mut keys: Vec<u64> = earlier.chain([self.position.key()]).collect();
        keys.sort_unstable();
        keys.chunk_by(|a, b| a == b).filter(|alike| alike.len() > 1).map(|alike| alike[0]).collect()
    }

    /// Whether enough plies without a capture count towards the move limit. Mate is for the caller to rule out.
    #[inline(always)]
    pub(crate) fn reached_move_limit(&self, rules: Rules) -> bool {
        rules.move_limit.is_some_and(|limit| {
            self.position.halfmove_clock() >= limit
                && self.position.halfmove_clock() - self.uncounted_plies(rules.set) >= limit
        })
    }

    /// The plies since the last capture that the move limit leaves out.
    fn uncounted_plies(&self, set: RuleSet) -> u32 {
        let mut checks = [0_u32; 2];
        let mut mover: Color = self.position.side_to_move();
        for step in self.steps.iter().rev().take_while(|step| step.undo.captured.is_empty()) {
            mover = !mover;
            checks[mover as usize] += u32::from(step.gives_check);
        }
        let excess = checks.map(|count| count.saturating_sub(COUNTED_CHECKS));
        match set {
            // Nobody is here to claim, so the game is drawn once a claim would stand whichever side made it.
            RuleSet::Asian => excess[0].max(excess[1]),
            RuleSet::Mainland => (2 * excess[0].max(excess[1])).min(self.position.halfmove_clock()),
            RuleSet::Computer => {
                let unanswered = self.position.in_check() && excess[!self.position.side_to_move() as usize] > 0;
                (2 * (excess[0] + excess[1]) - u32::from(unanswered)).min(self.position.halfmove_clock())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::Game;

    #[test]
    fn a_search_is_given_only_the_end_of_a_very_long_shuffle() {
        let game: Game = format!("startpos moves {}", "a0a1 a9a8 a1a0 a8a9 ".repeat(4_000)).parse().unwrap();
        let recent = game.history().recent();
        assert_eq!((recent.steps.len(), recent.recurrence()), (2_000, game.history().recurrence()));
    }
}
