//! In a game by link, each player's comments, and the moves that they try once it is over, are their own.

use std::borrow::Cow;

use super::state::XiangqiState;
use crate::play::seat::Seats;

impl XiangqiState {
    /// Which notebook the holder of `seats` writes in, if not on the score sheet that everyone sees.
    pub(super) fn notebook_of(&self, seats: Seats) -> Option<usize> {
        (self.terms.has_guest() && seats.has(0) != seats.has(1)).then(|| usize::from(seats.has(1)))
    }

    /// The game with their notebook for its score sheet.
    pub(super) fn seen_by(&self, seats: Seats) -> Cow<'_, XiangqiState> {
        let Some(notebook) = self.notebook_of(seats).and_then(|seat| self.notebooks[seat].clone()) else {
            return Cow::Borrowed(self);
        };
        Cow::Owned(XiangqiState { scoresheet: notebook, notebooks: [None, None], ..self.clone() })
    }

    /// Brings them up to the game, and keeps what was written in them.
    pub(super) fn update_notebooks(&mut self) {
        for notebook in self.notebooks.iter_mut().flatten() {
            let old = std::mem::replace(notebook, self.scoresheet.clone());
            notebook.graft(&old.record);
        }
    }
}
