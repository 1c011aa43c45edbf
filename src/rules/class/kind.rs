//! What a move is classed as.

use super::line::Line;
use crate::board::PieceSet;

/// The first that applies to a move is its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Check,
    MateThreat,
    Chase,
    #[default]
    Idle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Class {
    pub(crate) kind: Kind,
    /// The pieces that it chases. Under the Asian rules a check has them too.
    pub(crate) victims: PieceSet,
    /// What it threatens to play if the opponent passes.
    pub(crate) line: Line,
    /// Whether it takes two pieces together to win anything (联合捉子).
    pub(crate) is_joint: bool,
    /// Whether an idle move leaves a threat that does not count, since it stood before or holds the draw.
    pub(crate) is_excused: bool,
    /// How many moves were tried to find this out.
    pub(super) work: u32,
}

impl Class {
    pub(super) fn bare(kind: Kind) -> Class {
        Class { kind, ..Class::default() }
    }
}
