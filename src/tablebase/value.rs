//! What a table says of a position.

use crate::board::Color;
use crate::rules::Outcome;

/// For the side to move. Odd codes win and even ones lose, and a move adds one: the code is the plies to mate plus two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Value(pub(super) u16);

impl Value {
    /// While a table is built, it stands for all that is undecided.
    pub(crate) const DRAW: Value = Value(0);
    /// The mover could take the king, so to its opponent it is a move that is worse than any other.
    #[cfg(feature = "cli")]
    pub(super) const ILLEGAL: Value = Value(1);
    pub(super) const MATED: Value = Value(2);
    /// From here up the result rests on the rule of perpetual check, and the code only orders the winner's progress.
    pub(super) const BY_RULE: Value = Value(1 << 12);

    pub(crate) fn is_win(self) -> bool {
        self.0 % 2 == 1
    }

    pub(crate) fn is_loss(self) -> bool {
        !self.is_win() && self != Value::DRAW
    }

    pub(crate) fn outcome(self, mover: Color) -> Outcome {
        match self {
            Value::DRAW => Outcome::Draw,
            _ => Outcome::Win(if self.is_win() { mover } else { !mover }),
        }
    }

    /// The plies to a mate that can be forced with no help from the rules.
    pub(crate) fn plies(self) -> Option<u32> {
        (Value::MATED..Value::BY_RULE).contains(&self).then(|| u32::from(self.0 - Value::MATED.0))
    }

    /// The value of a move that leads to this one.
    pub(crate) fn before(self) -> Value {
        if self == Value::DRAW { self } else { Value(self.0.wrapping_add(1)) }
    }

    /// Greater is better for the side to move.
    pub(crate) fn rank(self) -> i32 {
        let nearness = (1 << 16) - i32::from(self.0);
        nearness * (i32::from(self.is_win()) - i32::from(self.is_loss()))
    }
}
