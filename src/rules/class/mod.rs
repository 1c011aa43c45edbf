//! Classing a move of a repetition: as a check (将), a mate threat (杀), a chase (捉) or idle (闲).
//!
//! The Asian and the computer rules look only at `direct` captures. The mainland's ask what could be won by force.

mod balance;
mod cache;
mod direct;
mod forcing;
mod hunt;
mod line;
mod trial;

pub(super) use cache::Cache;
pub(super) use direct::attackers;
pub(crate) use line::Line;

use super::RuleSet;
use crate::board::{Move, PieceSet, Position};

/// The first that applies to a move is its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Check,
    MateThreat,
    Chase,
    #[default]
    Idle,
}

#[derive(Clone, Copy, Debug, Default)]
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
}

impl Class {
    pub(super) fn of(position: &Position, mv: Move, set: RuleSet) -> Class {
        let mut after = position.clone();
        after.make(mv);
        match set {
            RuleSet::Asian | RuleSet::Computer => direct::class(position, after, set),
            RuleSet::Mainland => forcing::class(position, mv, &after),
        }
    }

    fn bare(kind: Kind) -> Class {
        Class { kind, ..Class::default() }
    }
}
