//! What one side did on every move of a window.

use std::cmp::Ordering;

use super::Outcome;
use crate::board::{Cell, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offence {
    None,
    /// Of one and the same piece.
    Chase {
        victim: Cell,
        pinned_chariot: bool,
    },
    /// Any mix of checks, mate threats and chases. It is joint if one of the moves is only a joint chase.
    Threats {
        is_joint: bool,
    },
    Check,
}

impl Offence {
    pub(super) fn level(self) -> u8 {
        match self {
            Offence::None => 0,
            Offence::Chase { pinned_chariot: false, .. } | Offence::Threats { is_joint: true } => 1,
            Offence::Chase { pinned_chariot: true, .. } | Offence::Threats { is_joint: false } => 2,
            Offence::Check => 3,
        }
    }

    /// The side with the higher level loses.
    pub(super) fn compare([red, black]: [Offence; 2]) -> Outcome {
        match red.level().cmp(&black.level()) {
            Ordering::Less => Outcome::Win(Color::Red),
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Win(Color::Black),
        }
    }
}
