//! A game: where it started, what was played, and whether it is over.

use super::repetition::repetition_verdict;
use super::{History, Outcome, Reason, RuleSet, Rules, Verdict, is_dead};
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
        if let Some(plies) = self.history.recurrence().and_then(|recurrence| recurrence.before_last) {
            return Some(repetition_verdict(&self.history, plies, rules.set));
        }
        let reason = match rules.move_limit {
            _ if is_dead(position, rules.set) => Reason::DeadMaterial,
            Some(limit) if self.history.reached_move_limit(rules) => Reason::MoveLimit(limit),
            _ => return None,
        };
        Some(Verdict { outcome: Outcome::Draw, reason })
    }

    /// The ruling by which a legal move loses through repetition, at once or on the reply.
    pub(crate) fn forfeit(&self, mv: Move, set: RuleSet) -> Option<Verdict> {
        let (mut history, loss) = (self.history.recent(), Outcome::Win(!self.position().side_to_move()));
        let ruling = |history: &History| Some(repetition_verdict(history, history.recurrence()?.before_last?, set));
        let is_loss = |verdict: &Verdict| verdict.outcome == loss;
        history.push(mv);
        if let Some(verdict) = ruling(&history) {
            return Some(verdict).filter(is_loss);
        }
        history.position().legal_list().iter().find_map(|&reply| {
            history.push(reply);
            let verdict = ruling(&history).filter(is_loss);
            history.pop();
            verdict
        })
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
