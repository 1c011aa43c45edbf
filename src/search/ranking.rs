//! Moves that are handed out best first, without sorting: most nodes want only the first few.

use std::mem::MaybeUninit;

use crate::board::{Move, MoveList};

const VECTOR: usize = 8;
const LARGEST_SCORE: i32 = 1 << 21;

pub(super) struct Ranking {
    pub(super) moves: MoveList,
    /// Each is a score above an index into `moves`. The last vector in use is padded with zeros.
    items: [MaybeUninit<u32>; MoveList::CAPACITY + VECTOR],
    vectors: usize,
    left: usize,
    /// The item last handed out.
    ceiling: u32,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Ranking {
        Ranking { moves: MoveList::new(), items: [const { MaybeUninit::uninit() }; _], vectors: 0, left: 0, ceiling: 0 }
    }

    /// Starts afresh on `moves`.
    #[inline(always)]
    pub(super) fn score(&mut self, mut score: impl FnMut(usize, Move) -> i32) {
        let moves = &self.moves[..];
        for (index, (item, &mv)) in self.items.iter_mut().zip(moves).enumerate() {
            item.write(
                ((score(index, mv).clamp(-LARGEST_SCORE, LARGEST_SCORE) + 2 * LARGEST_SCORE) as u32) << 8
                    | index as u32,
            );
        }
        self.items[moves.len()..][..VECTOR].fill(MaybeUninit::new(0));
        (self.vectors, self.left, self.ceiling) = (moves.len().div_ceil(VECTOR), moves.len(), u32::MAX);
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        // Subtracting the ceiling wraps all that are below it round to the top, in their order.
        let mut best = [0; VECTOR];
        for vector in &self.items.as_chunks::<VECTOR>().0[..self.vectors] {
            for (best, item) in best.iter_mut().zip(vector) {
                // SAFETY: `score` wrote every item of the first `vectors` vectors.
                *best = unsafe { item.assume_init() }.wrapping_sub(self.ceiling).max(*best);
            }
        }
        self.ceiling = best.into_iter().fold(0, u32::max).wrapping_add(self.ceiling);
        self.moves.get(self.index()).copied()
    }

    /// That of the move last handed out.
    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        self.ceiling as usize % MoveList::CAPACITY
    }
}
