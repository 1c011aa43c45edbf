//! The list of somebody's games.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Lobby;
use super::game::Worth;
use super::lock::lock;
use super::room::Room;
use super::store::Store;

/// How many rooms a browser may ask about.
const MOST_NAMED: usize = 1000;

impl Lobby {
    /// The rooms that are `named`, and for the person at this machine all that were opened here, with their tokens.
    pub(super) fn list(&self, named: Vec<String>, is_owner: bool) -> Vec<Value> {
        let (open, named) = (lock(&self.rooms).clone(), BTreeSet::from_iter(named.into_iter().take(MOST_NAMED)));
        let mut ids = named.clone();
        if is_owner {
            ids.extend(open.keys().cloned().chain(self.store.iter().flat_map(Store::ids)));
        }
        let line = |room: &Room| {
            let is_own = is_owner && self.is_owner(room.opener);
            ((is_own || named.contains(&room.id)) && room.table.worth() != Worth::Nothing).then(|| room.summary(is_own))
        };
        let line_of = |id: &String| match open.get(id) {
            Some(room) => line(&lock(room)),
            None => line(&self.load(id)?),
        };
        ids.iter().filter_map(line_of).collect()
    }
}
