//! Seats, and the tokens that prove who holds them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::platform::clock::Instant;

/// A page asks for news more often than this.
const ABSENCE: Duration = Duration::from_secs(12);

/// A set of seats. A spectator's is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seats(u32);

impl Seats {
    pub(super) fn has(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..u32::BITS as usize).filter(move |&seat| self.has(seat))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn union(self, other: Seats) -> Seats {
        Seats(self.0 | other.0)
    }
}

impl FromIterator<usize> for Seats {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |set, seat| set | 1 << seat))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seat {
    pub(super) token: String,
    /// Until a guest comes, the host is shown the token to pass on.
    pub(super) is_taken: bool,
    #[serde(skip)]
    pub(super) seen: Option<Instant>,
}

impl Seat {
    /// Takes as long wherever the first difference is.
    pub(super) fn opens_to(&self, token: &str) -> bool {
        let difference = self.token.bytes().zip(token.bytes()).fold(0, |sum, (ours, theirs)| sum | (ours ^ theirs));
        self.token.len() == token.len() && std::hint::black_box(difference) == 0
    }
}

pub(super) fn is_recent(seen: Option<Instant>) -> bool {
    seen.is_some_and(|time| time.elapsed() < ABSENCE)
}

/// 128 random bits from the operating system, in hexadecimal.
pub(super) fn secret() -> Result<String, Refusal> {
    let mut bytes = [0; 16];
    crate::platform::random::fill_secret(&mut bytes).map_err(Refusal::failure)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
