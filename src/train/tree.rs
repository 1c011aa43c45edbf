//! Sampling the tree that a search has left in the TT.
//!
//! Most of what a search scores follows moves that no game would play. A network that has met only games takes too many
//! of those positions for sound ones.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::board::Position;
use crate::search::TranspositionTable;

/// The search relies on a static score only while that is about this near the root's.
const NEAR: i32 = 100;
const DEEPEST: usize = 6;
const WALKS: usize = 4;
/// A capture that wins this much is quiescence's to find.
const WINNING_CAPTURE: i32 = 150;

/// A position at which the search has relied on the NNUE, if a few random walks down from the root end at one.
pub(super) fn sample(tt: &TranspositionTable, root: &Position, score: i16, rng: &mut impl Rng) -> Option<Position> {
    (0..WALKS).find_map(|_| {
        let (mut position, mut expected, mut found) = (root.clone(), i32::from(score), None);
        for _ in 0..DEEPEST {
            let moves = position.legal_list();
            let met = moves.iter().filter_map(|&mv| Some((mv, tt.static_eval(position.key_after(mv))?)));
            let Some((mv, eval)) = met.choose(rng) else { break };
            position.make(mv);
            expected = -expected;
            if (eval - expected).abs() < NEAR && !has_winning_capture(&position) {
                found = Some(position.clone());
            }
        }
        found
    })
}

fn has_winning_capture(position: &Position) -> bool {
    position.legal_list().iter().any(|&mv| position.is_capture(mv) && position.see_ge(mv, WINNING_CAPTURE))
}
