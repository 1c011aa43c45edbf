//! What pieces are worth under the mainland's rules.

use crate::board::PieceKind;

const HORSE: i32 = 100;
/// A horse outweighs all four advisors and elephants.
const GUARD: i32 = 20;
pub(super) const PAWN: i32 = 10;

/// What one side has taken less what it has lost. Pawns are counted apart, since their worth floats.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Balance {
    pieces: i32,
    pawns: i32,
}

impl Balance {
    /// `count` is 1 for a piece taken and -1 for one lost. A pawn at home is worth nothing, and is not to be added.
    pub(super) fn plus(self, kind: PieceKind, count: i32) -> Balance {
        let (pieces, pawns) = match kind {
            PieceKind::Chariot => (2 * HORSE, 0),
            PieceKind::Horse | PieceKind::Cannon => (HORSE, 0),
            PieceKind::Advisor | PieceKind::Elephant => (GUARD, 0),
            PieceKind::Pawn => (0, 1),
            PieceKind::King => (0, 0),
        };
        Balance { pieces: self.pieces + count * pieces, pawns: self.pawns + count * pawns }
    }

    /// A pawn is even with whatever it is traded for, up to a horse.
    pub(super) fn value(self) -> i32 {
        let Balance { pieces, pawns } = self;
        let traded = if pieces * pawns < 0 { pawns.abs().min((pieces.abs() + HORSE - 1) / HORSE) } else { 0 };
        pieces.signum() * (pieces.abs() - HORSE * traded).max(0) + PAWN * pawns.signum() * (pawns.abs() - traded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PieceKind::*;

    #[test]
    fn a_pawn_is_a_gain_only_for_nothing_and_a_loss_only_to_a_chariot() {
        let sign = |taken: &[PieceKind], lost: &[PieceKind]| {
            let all = taken.iter().map(|&kind| (kind, 1)).chain(lost.iter().map(|&kind| (kind, -1)));
            all.fold(Balance::default(), |balance, (kind, count)| balance.plus(kind, count)).value().signum()
        };
        assert_eq!([Advisor, Horse, Pawn, Chariot].map(|kind| sign(&[kind], &[Pawn])), [0, 0, 0, 1]);
        assert_eq!([sign(&[Pawn], &[]), sign(&[Pawn], &[Chariot]), sign(&[Pawn, Horse], &[Cannon])], [1, -1, 1]);
        assert_eq!(
            [sign(&[Chariot], &[Horse, Cannon]), sign(&[Advisor, Advisor, Elephant, Elephant], &[Horse])],
            [0, -1]
        );
    }
}
