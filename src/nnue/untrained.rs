//! Where training from nothing starts.

use super::network::{INPUT_ROWS, Network};
use super::policy::Policy;
use super::shape::{BUCKETS, Block};
use crate::board::{Cell, Color, PieceKind, Placement};

impl Network {
    /// A network that knows only piece values and a few square bonuses.
    pub(crate) fn untrained() -> Network {
        let mut squares = [0; Placement::PER_SIDE];
        for (value, (kind, square)) in squares.iter_mut().zip(Placement::reds()) {
            let (centre, rank) = (4 - i32::from(square.file().abs_diff(4)), i32::from(square.rank()));
            let bonus = match kind {
                PieceKind::King => -Cell::new(Color::Red, kind, 0).value() - 15 * rank,
                PieceKind::Pawn if rank < 5 => -30,
                PieceKind::Pawn if rank < 9 => 20 + 10 * centre,
                PieceKind::Horse => 7 * centre.min(2) + 6 * rank.min(7) - 30,
                PieceKind::Chariot => 4 * centre.min(3) + 6 * rank.min(3) - 20,
                _ => 2 * centre,
            };
            *value = (Cell::new(Color::Red, kind, 0).value() + bonus) as i16;
        }
        Network {
            biases: vec![Block::ZERO],
            inputs: vec![Block::ZERO; INPUT_ROWS],
            skip: vec![Block::ZERO; 2 * BUCKETS],
            hidden: None,
            output_biases: [0; BUCKETS],
            squares,
            policy: Policy::blank(),
        }
    }
}
