//! What players have asked of each other, such as a draw or an undo, and who has agreed.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::GameState;
use super::refusal::Refusal;
use super::seat::Seats;

/// Oldest first. Each player has at most one of each kind.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Proposals(Vec<Proposal>);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proposal {
    /// The revision at which it was made. An answer names it, so that it cannot be taken for that to another.
    id: u64,
    /// The type of its action.
    pub(super) kind: String,
    pub(super) by: Seats,
    agreed: Seats,
    is_declined: bool,
}

impl Proposals {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn make(&mut self, id: u64, kind: &str, by: Seats, is_mutual: bool) {
        self.0.retain(|old| !(old.kind == kind && old.is_declined));
        match self.0.iter_mut().find(|open| open.kind == kind && (is_mutual || open.by == by)) {
            Some(open) => open.agreed = open.agreed.union(by),
            None => self.0.push(Proposal { id, kind: kind.to_owned(), by, agreed: by, is_declined: false }),
        }
    }

    pub(super) fn reply(&mut self, id: u64, by: Seats, agrees: bool) -> Result<(), Refusal> {
        let open = self.0.iter_mut().find(|open| open.id == id && !open.is_declined).ok_or_else(Refusal::stale)?;
        (open.agreed, open.is_declined) = (open.agreed.union(by), !agrees);
        Ok(())
    }

    pub(super) fn withdraw(&mut self, id: u64, by: Seats) -> Result<(), Refusal> {
        let place = self.0.iter().position(|open| open.id == id && open.by == by).ok_or_else(Refusal::stale)?;
        self.0.remove(place);
        Ok(())
    }

    pub(super) fn take_agreed(&mut self, everyone: Seats) -> Option<Proposal> {
        let place = self.0.iter().position(|open| open.agreed == everyone && !open.is_declined)?;
        Some(self.0.remove(place))
    }

    /// Drops those that a change by the holder of `seats` has overtaken.
    pub(super) fn lapse(&mut self, table: &dyn GameState, seats: Seats) {
        self.0.retain(|open| !open.is_declined && table.keeps(&open.kind, open.by == seats));
    }

    pub(super) fn view(&self, table: &dyn GameState, held: Seats) -> Vec<Value> {
        let describe = |open: &Proposal| {
            json!({
                "id": open.id,
                "type": open.kind,
                "by": Vec::from_iter(open.by.iter()),
                "moves": table.moves_at_stake(&open.kind, open.by),
                "isMine": open.by == held,
                "awaitsMe": !open.is_declined && open.agreed.union(held) != open.agreed,
                "isDeclined": open.is_declined,
            })
        };
        self.0.iter().map(describe).collect()
    }
}
