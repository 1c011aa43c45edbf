//! Which way of classing a rule set takes.

use super::{Class, direct, forcing};
use crate::board::{Move, Position};
use crate::rules::RuleSet;

impl Class {
    pub(in crate::rules) fn of(position: &Position, mv: Move, set: RuleSet) -> Class {
        let mut after = position.clone();
        after.make(mv);
        match set {
            RuleSet::Asian | RuleSet::Computer => direct::class(position, after, set),
            RuleSet::Mainland => forcing::class(position, mv, &after),
        }
    }
}
