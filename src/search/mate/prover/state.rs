//! How far a position is from being proved a mate, or proved none.

pub(super) const SETTLED: u32 = u32::MAX;
/// The anchor of a failure that holds on every path, and of one that is not known to hold on any.
pub(super) const UNANCHORED: i32 = i32::MAX;
pub(super) const DOUBTFUL: i32 = -1;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// Of a proof, the plies to mate. Of a failure, the fewest that a mate could have.
    pub(super) plies: u8,
    /// Of a proof, the most plies to the first capture or the mate.
    pub(super) run: u8,
    /// Of a failure, the earliest ply of the path that it rests on.
    pub(super) anchor: i32,
}

impl State {
    pub(super) const fn open(proof: u32, disproof: u32) -> State {
        State { proof, disproof, plies: 0, run: 0, anchor: UNANCHORED }
    }

    pub(super) const fn mate(plies: u8, run: u8) -> State {
        State { plies, run, ..State::open(0, SETTLED) }
    }

    pub(super) const fn failure(plies: u8, anchor: i32) -> State {
        State { plies, anchor, ..State::open(SETTLED, 0) }
    }

    /// The number that the mover wants to be 0, and the other.
    #[inline(always)]
    pub(super) fn numbers(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }
}
