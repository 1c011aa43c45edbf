//! Contempt: in a game on the clock, the engine counts itself ahead for as long as there are pieces to win with. So it
//! avoids trades and repetitions that bring a level game to a draw.

use super::fade::Fade;
use super::score::is_decisive;
use crate::board::{Color, PieceKind, Position};
use crate::nnue::discount_draws;

/// What `play_left` is with every piece on the board.
const ALL_PLAY: i32 = 80;

#[derive(Clone, Copy)]
pub(super) struct Contempt {
    /// The engine's side.
    side: Color,
    /// The bonus with every piece on the board.
    full: i32,
    /// Keeps these scores apart in the TT from those of the other side and of analysis, which one engine may also do.
    pub(super) tt_salt: u64,
}

impl Contempt {
    /// With no contempt, with Red's and with Black's.
    pub(super) const TT_SALTS: [u64; 3] = [0, 0xd1b5_4a32_d192_ed03, 0x8cb9_2ba7_2f3d_8dd7];

    pub(super) fn new(side: Color, full: i32) -> Contempt {
        Contempt { side, full, tt_salt: Contempt::TT_SALTS[if full == 0 { 0 } else { 1 + side as usize }] }
    }

    /// What is added to the eval of the side to move.
    #[inline(always)]
    pub(super) fn bonus(self, position: &Position, fade: Fade) -> i32 {
        if self.full == 0 {
            return 0;
        }
        let bonus = fade.apply(self.full * play_left(position) / ALL_PLAY, position.halfmove_clock());
        discount_draws(position, if position.side_to_move() == self.side { bonus } else { -bonus })
    }

    /// A root move's score as users see it: a level game is 0, and a draw is below that by the root's bonus.
    pub(super) fn shown(self, score: i32, root: &Position, fade: Fade) -> i32 {
        if is_decisive(score) { score } else { score - self.bonus(root, fade) }
    }
}

/// How much there is to play on for. Two chariots' worth counts as nothing, since such endings are drawn.
#[inline(always)]
fn play_left(position: &Position) -> i32 {
    let count = |kind: PieceKind| position.count(Color::Red, kind) + position.count(Color::Black, kind);
    let attackers = 5 * position.heavy_pieces() + 5 * count(PieceKind::Chariot) + 2 * count(PieceKind::Pawn);
    attackers.saturating_sub(20) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Rules};

    fn bonus(side: Color, fen: &str) -> i32 {
        Contempt::new(side, 80).bonus(fen.parse::<Game>().unwrap().position(), Fade::new(Rules::default()))
    }

    #[test]
    fn the_bonus_is_the_engines_own_and_shrinks_with_each_trade() {
        assert_eq!([Color::Red, Color::Black].map(|side| bonus(side, "startpos")), [80, -80]);
        assert_eq!(bonus(Color::Red, "1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w"), 60);
        assert_eq!(bonus(Color::Red, "1nbakabnr/9/7c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/1NBAKABNR w"), 50);
        assert_eq!(bonus(Color::Red, "3k4r/9/9/9/9/9/9/9/9/R3K4 w"), 0);
    }

    #[test]
    fn a_side_that_cannot_win_has_next_to_none() {
        let chariot_against_three = "rnbakab1r/9/1c7/9/9/9/9/9/4A4/R2AK4 w";
        assert_eq!([Color::Red, Color::Black].map(|side| bonus(side, chariot_against_three)), [3, -20]);
    }
}
