//! The best moves that helper threads post, and what the leader makes of them. It passes over a vote that is being
//! written, since that helper may not run again for a long time.

use std::sync::{Arc, Mutex};

use super::Bound;
use super::root_move::RootMove;
use super::score::is_decisive;

/// A helper's best move so far.
pub(super) type Vote = Mutex<Option<RootMove>>;

/// The move to play, out of the leader's and the helpers'.
pub(super) fn elect(own: RootMove, votes: &[Arc<Vote>]) -> RootMove {
    votes.iter().filter_map(|vote| vote.try_lock().ok()?.take()).fold(own, more_convincing)
}

fn more_convincing(held: RootMove, other: RootMove) -> RootMove {
    let (old, new) = (&held.line, &other.line);
    let is_better = if is_decisive(old.score) || is_decisive(new.score) {
        new.score > old.score && new.score > 0
    } else {
        new.depth > old.depth || (new.depth == old.depth && new.score > old.score)
    };
    if is_better && new.bound != Bound::Upper { other } else { held }
}

/// The share of the helpers that prefer another move or are failing low. One that lags far behind has no say.
pub(super) fn dissent(own: &RootMove, votes: &[Arc<Vote>]) -> f64 {
    let dissents = |other: &RootMove| {
        other.line.depth + 2 >= own.line.depth && (other.mv != own.mv || other.line.bound == Bound::Upper)
    };
    let against = votes.iter().filter(|vote| vote.try_lock().is_ok_and(|vote| vote.as_ref().is_some_and(dissents)));
    against.count() as f64 / votes.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    fn root(index: usize, depth: i32, bound: Bound) -> RootMove {
        let mut root = RootMove::new(Game::default().position().legal_list()[index]);
        (root.line.depth, root.line.bound) = (depth, bound);
        root
    }

    fn vote(index: usize, depth: i32, bound: Bound) -> Arc<Vote> {
        Arc::new(Mutex::new(Some(root(index, depth, bound))))
    }

    #[test]
    fn helpers_dissent_with_another_move_or_a_fail_low_unless_they_lag() {
        let own = root(0, 10, Bound::Exact);
        assert_eq!(dissent(&own, &[]), 0.0);
        assert_eq!(dissent(&own, &[vote(0, 11, Bound::Lower), vote(1, 7, Bound::Exact), Arc::default()]), 0.0);
        assert_eq!(dissent(&own, &[vote(1, 8, Bound::Exact), vote(0, 10, Bound::Upper)]), 1.0);
        assert_eq!(dissent(&own, &[vote(1, 10, Bound::Exact), vote(0, 10, Bound::Exact)]), 0.5);
    }

    #[test]
    fn a_vote_that_is_being_written_is_passed_over() {
        let (own, votes) = (root(0, 10, Bound::Exact), [vote(1, 11, Bound::Exact)]);
        let writing = votes[0].lock().unwrap();
        assert_eq!(dissent(&own, &votes), 0.0);
        assert_eq!(elect(own.clone(), &votes).mv, own.mv);
        drop(writing);
        assert_eq!(elect(own, &votes).mv, root(1, 11, Bound::Exact).mv);
    }
}
