//! Ruling on repetitions, and on the mainland's nine forbidden moves.

use super::class::Cache;
use super::offence::Offence;
use super::window::Window;
use super::{History, Outcome, Reason, RuleSet, Verdict, asian, computer, conduct, mainland};
use crate::board::{Color, Move};

/// It remembers the classes of the moves that it has seen, so one should serve for many rulings.
pub(crate) struct Referee {
    set: RuleSet,
    cache: Cache,
}

/// What going round a cycle leads to.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    pub(crate) outcome: Outcome,
    /// Whether the loser would lose by going round several such cycles in turn, whatever came before. Under the Asian
    /// rules it would not if it chased in one of them, and checked or chased something else in another.
    pub(crate) holds_if_mixed: bool,
}

/// A ruling that ends the game.
pub(super) struct Ruling<'a> {
    pub(super) window: Window<'a>,
    offences: [Offence; 2],
    pub(super) outcome: Outcome,
    is_repetition: bool,
}

impl Referee {
    pub(crate) fn new(set: RuleSet) -> Referee {
        Referee { set, cache: Cache::default() }
    }

    /// How many moves have been tried in classing others. Only the mainland's rules take any.
    pub(crate) fn work(&self) -> u64 {
        self.cache.work
    }

    /// Whether the prospect of the cycle of the last `plies` plies would add little to that.
    pub(crate) fn is_plain(&self, history: &History, plies: usize) -> bool {
        self.set != RuleSet::Mainland || mainland::is_plain(&Window::new(history, plies, self.set), &self.cache)
    }

    /// The prospect of the cycle of the last `plies` plies. Where referees differ, it is the worse one for `wary`.
    #[cold]
    pub(crate) fn prospect(&mut self, history: &History, plies: usize, wary: Color) -> Prospect {
        let ours = self.repetition(history, plies);
        let worth = |outcome| [Outcome::Win(!wary), Outcome::Draw].iter().position(|&bad| bad == outcome).unwrap_or(2);
        let outcome = ours.contested().filter(|&other| worth(other) < worth(ours.outcome)).unwrap_or(ours.outcome);
        let whole = Window::new(history, history.reach_of_cycle(plies), self.set);
        let holds_if_mixed = match outcome {
            Outcome::Win(winner)
                if ours.offences[winner as usize] != Offence::Check && whole.always_checks(!winner) =>
            {
                true
            }
            Outcome::Win(winner)
                if self.set == RuleSet::Mainland && ours.offences[winner as usize] == Offence::None =>
            {
                self.offence(&whole, !winner) != Offence::None
            }
            _ => false,
        };
        Prospect { outcome, holds_if_mixed }
    }

    /// Whether the side that has just checked loses by nine checks in a row. It takes no classing.
    #[inline(always)]
    pub(crate) fn has_checked_too_long(&self, history: &History) -> bool {
        let checker = !history.position().side_to_move();
        let is_one_sided = |window: Window| window.always_checks(checker) && !window.always_checks(!checker);
        self.set == RuleSet::Mainland
            && history.position().in_check()
            && history.reversible_plies() >= mainland::NINE_MOVES_PLIES
            && Window::new(history, mainland::NINE_MOVES_PLIES, self.set).always_checks(checker)
            && mainland::nine_moves(history, checker).is_some_and(is_one_sided)
    }

    pub(super) fn ruling<'a>(&mut self, history: &'a History) -> Option<Ruling<'a>> {
        match history.recurrence().and_then(|recurrence| recurrence.before_last) {
            Some(plies) => Some(self.repetition(history, plies)),
            None if self.set == RuleSet::Mainland => {
                Color::BOTH.into_iter().find_map(|color| self.nine_moves(history, color))
            }
            None => None,
        }
    }

    pub(super) fn repetition<'a>(&mut self, history: &'a History, plies: usize) -> Ruling<'a> {
        let window = Window::new(history, plies, self.set);
        let offences = Color::BOTH.map(|color| self.offence(&window, color));
        let outcome = match Offence::compare(offences) {
            Outcome::Draw if self.set == RuleSet::Mainland && mainland::red_must_vary(history) => {
                Outcome::Win(Color::Black)
            }
            outcome => outcome,
        };
        Ruling { window, offences, outcome, is_repetition: true }
    }

    /// Equal offences draw once the other side has made its ninth move too.
    fn nine_moves<'a>(&mut self, history: &'a History, color: Color) -> Option<Ruling<'a>> {
        let window =
            mainland::nine_moves(history, color).filter(|window| self.offence(window, color) != Offence::None)?;
        let offences = Color::BOTH.map(|color| self.offence(&window, color));
        let outcome =
            match Offence::compare(offences) {
                Outcome::Win(winner) if winner != color => Outcome::Win(winner),
                Outcome::Draw if window.steps.len() > mainland::NINE_MOVES_PLIES => {
                    if mainland::red_must_vary(history) { Outcome::Win(Color::Black) } else { Outcome::Draw }
                }
                _ => return None,
            };
        Some(Ruling { window, offences, outcome, is_repetition: false })
    }

    fn offence(&mut self, window: &Window, color: Color) -> Offence {
        match self.set {
            RuleSet::Asian => asian::offence(window, color),
            RuleSet::Computer => computer::offence(window, color),
            RuleSet::Mainland => mainland::offence(window, color, &mut self.cache),
        }
    }

    pub(super) fn verdict(&mut self, ruling: &Ruling) -> Verdict {
        let [red, black] = Color::BOTH
            .map(|color| conduct::of(&ruling.window, color, ruling.offences[color as usize], &mut self.cache));
        let reason = match () {
            () if ruling.outcome != Offence::compare(ruling.offences) => Reason::RedMustVary { red, black },
            () if ruling.is_repetition => Reason::Repetition { red, black },
            () => Reason::NineMoves { red, black },
        };
        Verdict { outcome: ruling.outcome, reason }
    }

    /// If a legal move loses by a ruling, the moves until it does: itself, and the reply if that completes the cycle.
    pub(crate) fn forfeit(&mut self, history: &History, mv: Move) -> Option<Vec<Move>> {
        let (mut history, loss) = (history.recent(), Outcome::Win(!history.position().side_to_move()));
        let mut outcome = |history: &History| {
            self.ruling(history).map(|ruling| ruling.outcome).filter(|_| history.position().has_legal_move())
        };
        history.push(mv);
        if let Some(outcome) = outcome(&history) {
            return (outcome == loss).then(|| vec![mv]);
        }
        history.position().legal_list().iter().find_map(|&reply| {
            history.push(reply);
            let is_lost = outcome(&history) == Some(loss);
            history.pop();
            is_lost.then(|| vec![mv, reply])
        })
    }

    /// Whether any move could forfeit. It is quick.
    pub(crate) fn may_forfeit(&self, history: &History) -> bool {
        self.set == RuleSet::Mainland && history.reversible_plies() + 1 >= mainland::NINE_MOVES_PLIES
            || !history.keys_seen_twice().is_empty()
    }
}

impl Ruling<'_> {
    /// The outcome by other referees' reading, if that differs.
    pub(super) fn contested(&self) -> Option<Outcome> {
        let offence = |color: Color| asian::contested_offence(&self.window, color, self.offences[color as usize]);
        let other = (self.window.set == RuleSet::Asian).then(|| Offence::compare(Color::BOTH.map(offence)));
        other.filter(|&other| other != self.outcome)
    }
}
