//! Counting lines of play, the usual check of a move generator.

use super::Position;
use crate::platform::cpu::{Cpu, with_best_cpu};

impl Position {
    /// The number of legal lines of `depth` plies. Repetition and the move limit do not end a line.
    pub fn perft(&self, depth: u8) -> u64 {
        if depth == 0 { 1 } else { with_best_cpu!(|cpu| count(cpu, &mut self.clone(), depth)) }
    }
}

fn count(cpu: impl Cpu, position: &mut Position, depth: u8) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let moves = position.legal_list();
            if depth == 1 {
                return moves.len() as u64;
            }
            let mut total = 0;
            for &mv in moves.iter() {
                let undo = position.make(mv);
                total += count(cpu, position, depth - 1);
                position.unmake(mv, &undo);
            }
            total
        },
    )
}
