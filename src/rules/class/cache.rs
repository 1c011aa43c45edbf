//! The mainland's classes that are already known. They are slow to find, and a search meets the same moves often.

use super::{Class, Kind};
use crate::board::{Move, Position};
use crate::rules::RuleSet;

const SLOTS: usize = 4096;

#[derive(Default)]
pub(in crate::rules) struct Cache {
    /// It takes no memory until it is used.
    slots: Vec<Slot>,
    /// How many moves have had to be classed.
    pub(in crate::rules) misses: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    mv: Move,
    kind: Kind,
    is_joint: bool,
}

impl Cache {
    /// A move's kind, and whether it is only a joint chase.
    pub(in crate::rules) fn class(&mut self, position: &Position, mv: Move) -> (Kind, bool) {
        self.slots.resize(SLOTS, Slot { key: 0, mv: Move::NONE, kind: Kind::Idle, is_joint: false });
        let key = position.key();
        let slot = &mut self.slots[(key ^ position.key_after(mv).rotate_left(1)) as usize % SLOTS];
        if (slot.key, slot.mv) != (key, mv) {
            let Class { kind, is_joint, .. } = Class::of(position, mv, RuleSet::Mainland);
            (*slot, self.misses) = (Slot { key, mv, kind, is_joint }, self.misses + 1);
        }
        (slot.kind, slot.is_joint)
    }
}
