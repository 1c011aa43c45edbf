//! The win-draw-loss (WDL) model. `docs/analysis.md` tells how its constants were fitted.

use super::Score;
use crate::board::{Color, PieceKind, Position};

/// The score at which half the games are won, with no attackers left and with all of them.
const EVEN_ODDS: [f64; 2] = [269.0, 127.0];
/// The rise in score that multiplies the odds of winning by e, likewise.
const SPREAD: [f64; 2] = [55.0, 65.0];

impl Score {
    /// The chances of a win, a draw and a loss for the side to move in `position`, in thousandths that add up.
    ///
    /// They are fitted to fast games of Hanxin against itself.
    ///
    /// ```
    /// let [win, _, loss] = hanxin::Score::Centipawns(150).wdl(&hanxin::Position::start());
    /// assert!(win > loss);
    /// ```
    pub fn wdl(self, position: &Position) -> [u32; 3] {
        let count = |kind: PieceKind| Color::BOTH.map(|color| position.count(color, kind)).iter().sum::<u32>();
        let force =
            f64::from(2 * count(PieceKind::Chariot) + count(PieceKind::Horse) + count(PieceKind::Cannon)) / 16.0;
        let blend = |[bare, full]: [f64; 2]| bare + (full - bare) * force;
        let wins = |score: f64| (1000.0 / (1.0 + ((blend(EVEN_ODDS) - score) / blend(SPREAD)).exp())).round() as u32;
        let (win, loss) = (wins(f64::from(self.number())), wins(-f64::from(self.number())));
        [win, 1000_u32.saturating_sub(win + loss), loss]
    }

    /// The same as [`Score::wdl`].
    pub fn chances(self, position: &Position) -> [u32; 3] {
        self.wdl(position)
    }
}
