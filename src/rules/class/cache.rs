//! The mainland's classes that are already known. They are slow to find, and a search meets the same moves often.

use super::{Class, Kind};
use crate::board::{Move, Position};
use crate::rules::RuleSet;

const SLOTS: usize = 4096;
/// What it costs to set a classing up, in moves tried.
const SETTING_UP: u64 = 20;

#[derive(Default)]
pub(in crate::rules) struct Cache {
    /// It takes no memory until it is used.
    slots: Vec<Slot>,
    /// What classing has cost so far, in moves tried.
    pub(in crate::rules) work: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    mv: Move,
    kind: Kind,
    is_joint: bool,
}

impl Cache {
    /// A move's kind, if it takes no work to say.
    pub(in crate::rules) fn known(&self, position: &Position, mv: Move) -> Option<Kind> {
        let slot = self.slots.get(index(position, mv)).filter(|slot| (slot.key, slot.mv) == (position.key(), mv));
        slot.map(|slot| slot.kind).or_else(|| position.gives_check(mv).then_some(Kind::Check))
    }

    /// A move's kind, and whether it is only a joint chase.
    pub(in crate::rules) fn class(&mut self, position: &Position, mv: Move) -> (Kind, bool) {
        self.slots.resize(SLOTS, Slot { key: 0, mv: Move::NONE, kind: Kind::Idle, is_joint: false });
        let (key, slot) = (position.key(), &mut self.slots[index(position, mv)]);
        if (slot.key, slot.mv) != (key, mv) {
            let Class { kind, is_joint, work, .. } = Class::of(position, mv, RuleSet::Mainland);
            *slot = Slot { key, mv, kind, is_joint };
            self.work += SETTING_UP + u64::from(work);
        }
        (slot.kind, slot.is_joint)
    }
}

fn index(position: &Position, mv: Move) -> usize {
    (position.key() ^ position.key_after(mv).rotate_left(1)) as usize % SLOTS
}
