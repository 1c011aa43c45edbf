//! What a position keeps of the checks and pins on the king of the side to move.

/// Which squares matter to a king, as bits of its cross. A move that touches none of them is safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Danger {
    /// An answer to a check starts or ends on one of these. None if there is no check.
    pub(super) answers: u32,
    /// Leaving one of these may expose the king.
    pub(super) pinned: u32,
    /// Arriving on one of these makes a screen for a cannon.
    pub(super) screens: u32,
}

impl Danger {
    #[inline(always)]
    pub(super) fn is_check(self) -> bool {
        self.answers != 0
    }
}
