//! A game: where it started, what was played, and whether it is over.

use super::{History, Outcome, Reason, Referee, Rules, Verdict, is_dead};
use crate::board::{IllegalMove, Move, Position};

/// A start position and the moves played from it.
///
/// It is read from and shown as a position line: `startpos` or a FEN, then optionally `moves` and ICCS moves. Moves
/// may be played past a repetition or the move limit, as GUIs do; [`Game::verdict`] rules on the final position.
///
/// ```
/// use hanxin::{Game, Outcome, Rules};
///
/// let mut game: Game = "startpos moves h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0".parse()?;
/// assert_eq!(game.verdict(Rules::default()), None);
/// game.play("g7h9".parse()?)?;
/// assert_eq!(game.verdict(Rules::default()).map(|verdict| verdict.outcome), Some(Outcome::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    history: History,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { history: History::new(start.clone()), start }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.history.steps.iter().map(|step| step.mv)
    }

    /// Plays a move, or says why it is illegal and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position().check_move(mv)?;
        self.history.push(mv);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    #[doc(alias = "pop")]
    pub fn undo(&mut self) -> Option<Move> {
        self.history.pop()
    }

    /// The ruling on the final position, or `None` if the game goes on.
    #[doc(alias = "outcome", alias = "is_game_over", alias = "is_checkmate")]
    pub fn verdict(&self, rules: Rules) -> Option<Verdict> {
        let (position, side) = (self.position(), self.position().side_to_move());
        if !position.has_legal_move() {
            let reason = if position.in_check() { Reason::Checkmate(side) } else { Reason::Stalemate(side) };
            return Some(Verdict { outcome: Outcome::Win(!side), reason });
        }
        let mut referee = Referee::new(rules.set);
        if let Some(ruling) = referee.ruling(&self.history) {
            return Some(referee.verdict(&ruling));
        }
        let reason = match rules.move_limit {
            _ if is_dead(position, rules.set) => Reason::DeadMaterial,
            Some(limit) if self.history.reached_move_limit(rules) => Reason::MoveLimit(limit),
            _ => return None,
        };
        Some(Verdict { outcome: Outcome::Draw, reason })
    }

    /// The legal moves that would lose at once by the repetition rules.
    ///
    /// ```
    /// let game: hanxin::Game = "4k4/R8/9/9/9/9/9/9/9/3K5 b moves e9f9 a8a9 f9f8 a9a8 f8f9 a8a9 f9f8 a9a8 f8f9".parse()?;
    /// assert_eq!(game.forfeits(Default::default()), ["a8a9".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forfeits(&self, rules: Rules) -> Vec<Move> {
        let mut referee = Referee::new(rules.set);
        let mut moves = if referee.may_forfeit(&self.history) { self.position().legal_moves() } else { Vec::new() };
        moves.retain(|&mv| referee.forfeit(&self.history, mv).is_some());
        moves
    }

    /// Whether a ruling may yet depend on the game's having begun from the standard start.
    #[cfg(feature = "cli")]
    pub(crate) fn needs_start(&self, set: super::RuleSet) -> bool {
        set == super::RuleSet::Mainland && super::mainland::red_must_vary(&self.history)
    }

    /// The rules to play on by. Whoever plays on past the move limit does not keep to it.
    pub(crate) fn rules_from_here(&self, rules: Rules) -> Rules {
        rules.with_move_limit(rules.move_limit.filter(|_| !self.history.reached_move_limit(rules)))
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::start())
    }
}
