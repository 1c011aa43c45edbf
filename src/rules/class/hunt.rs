//! The search for a way to win material by force: by a capture, a series of captures, or checks and then a capture.

use super::Line;
use super::balance::{Balance, PAWN};
use super::trial::{Budget, Explorer, Pairs, Trial};
use crate::board::{Cell, Move, MoveList, PieceKind, PieceSet, Position, Square};

/// The checks that may come before the capture, and before one that answers it.
const CHECKS: u32 = 3;
const COUNTER_CHECKS: u32 = 4;
/// And those that a threat of mate may take.
const MATING_CHECKS: u32 = 5;
const KING_AND_PAWNS: PieceSet = PieceKind::King.set() | PieceKind::Pawn.set();

#[derive(Clone, Copy)]
pub(super) struct Win {
    /// Net of what the capturer's leaving gives away, so it may be 0.
    pub(super) gain: i32,
    /// Which one falls may depend on the defence.
    pub(super) victims: PieceSet,
    pub(super) line: Line,
}

impl Win {
    /// A defence that runs into mate saves nothing.
    const MATE: Win = Win { gain: i32::MAX, victims: 0, line: Line::EMPTY };

    fn preceded_by(self, mv: Move) -> Win {
        Win { line: self.line.preceded_by(mv), ..self }
    }

    /// The result if the defender may choose.
    fn or_worse(self, other: Win) -> Win {
        Win { victims: self.victims | other.victims, ..if other.gain < self.gain { other } else { self } }
    }
}

/// What a hunt looks for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// For each victim, the least gain that counts.
    least: [i32; 64],
    allows_joint: bool,
    /// Whether the defender may answer a capture by winning more with checks of its own.
    fears_checks: bool,
}

impl Goal {
    pub(super) const ANY: Goal = Goal { least: [0; 64], allows_joint: true, fears_checks: false };

    pub(super) fn only(victims: PieceSet, gain: i32) -> Goal {
        Goal::ANY.raised(PieceSet::MAX, i32::MAX).set(victims, |_| gain)
    }

    pub(super) fn single_handed(self) -> Goal {
        Goal { allows_joint: false, ..self }
    }

    pub(super) fn wary(self) -> Goal {
        Goal { fears_checks: true, ..self }
    }

    /// The same goal, in which these victims count only for more than `gain`.
    pub(super) fn raised(self, victims: PieceSet, gain: i32) -> Goal {
        self.set(victims, |least| least.max(gain).saturating_add(1))
    }

    fn set(mut self, victims: PieceSet, change: impl Fn(i32) -> i32) -> Goal {
        let chosen = self.least.iter_mut().enumerate().filter(|&(number, _)| victims >> number & 1 != 0);
        chosen.for_each(|(_, least)| *least = change(*least));
        self
    }

    fn is_met(&self, victim: Cell, gain: i32) -> bool {
        gain >= self.least[victim.number()]
    }
}

/// How a line stands so far.
#[derive(Clone, Copy, Default)]
struct Progress {
    balance: Balance,
    /// The attacker's pieces that have moved or checked.
    team: PieceSet,
    /// No gain up to this one counts.
    trifle: i32,
    /// Whether an exchange may yet be followed by a capture elsewhere.
    may_switch: bool,
}

pub(super) struct Hunt<'a> {
    trial: Trial<'a>,
    start: Position,
    /// The attacker's captures at the start, legal or not.
    standing: Pairs,
    /// The defender's winning captures at the start, once they have been needed.
    counter_threats: Option<MoveList>,
    goal: Goal,
}

impl<'a> Explorer<'a> for Hunt<'a> {
    fn trial(&mut self) -> &mut Trial<'a> {
        &mut self.trial
    }
}

impl<'a> Hunt<'a> {
    /// The side to move is the attacker, and any check on it is disregarded.
    pub(super) fn new(start: Position, budget: &'a Budget) -> Hunt<'a> {
        let (trial, mut standing) = (Trial::new(start.clone(), budget), Pairs::NONE);
        trial.pseudo_legal_captures().iter().for_each(|&capture| standing.insert(trial.pieces(capture)));
        let mut hunt = Hunt { trial, start, standing, counter_threats: None, goal: Goal::ANY };
        hunt.trial.offers = hunt.after_pass(Hunt::offers);
        hunt
    }

    /// The defender, who is to move, accepts an offer by taking a like piece with no loss and no mate.
    fn offers(&mut self) -> Pairs {
        let mut offers = Pairs::NONE;
        for &capture in self.trial.captures().iter() {
            let (piece, taken) = self.trial.pieces(capture);
            let progress = Progress { balance: self.trial.count(capture, Balance::default()), ..Progress::default() };
            let loses_to_check = |hunt: &mut Hunt| {
                let captures = hunt.trial.captures();
                captures.iter().filter(|mv| mv.to() == capture.to()).find_map(|&mv| hunt.check(mv, progress, 0))
            };
            if piece.kind_index() == taken.kind_index()
                && self.trial.exchange(capture, Balance::default()).is_some_and(|value| value <= 0)
                && self.after(capture, loses_to_check).is_none_or(|win| win.victims == 0)
            {
                offers.insert((taken, piece));
            }
        }
        offers
    }

    pub(super) fn start(&self) -> &Position {
        &self.start
    }

    /// The shortest mate by checks alone.
    pub(super) fn mate(&mut self) -> Option<Line> {
        let some = self.trial.mate(MATING_CHECKS)?;
        (1..MATING_CHECKS).find_map(|fewer| self.trial.mate(fewer)).or(Some(some))
    }

    pub(super) fn could_capture(&self, pieces: (Cell, Cell)) -> bool {
        self.standing.contains(pieces)
    }

    /// The captures by which the defender would win something if it were to move at the start.
    pub(super) fn counter_threats(&mut self) -> &[Move] {
        self.counter_threats.get_or_insert_with(|| {
            Trial::new(self.start.clone(), self.trial.budget).after_pass(|trial| {
                let mut captures = trial.captures();
                captures.retain_from(0, |mv| trial.exchange(mv, Balance::default()).is_some_and(|value| value < 0));
                captures
            })
        })
    }

    /// The attacker's pieces that those captures take.
    pub(super) fn hanging(&mut self) -> PieceSet {
        let captures = self.counter_threats().to_vec();
        captures.iter().fold(0, |set, capture| set | self.start.cell(capture.to()).bit())
    }

    /// The moves with which a win may start: captures, and then checks.
    pub(super) fn first_moves(&self) -> Vec<Move> {
        let checks = self.trial.checks();
        // A king's or a pawn's own attack is idle, unless it makes another piece check.
        let is_threat =
            |pieces: (Cell, Cell)| pieces.0.bit() & KING_AND_PAWNS == 0 && !self.trial.offers.contains(pieces);
        let mut moves = self.trial.captures();
        moves.retain_from(0, |mv| is_threat(self.trial.pieces(mv)) && !checks.contains(&mv));
        moves.iter().chain(checks.iter()).copied().collect()
    }

    pub(super) fn find(&mut self, goal: Goal) -> Option<Win> {
        self.first_moves().into_iter().find_map(|first| self.find_by(first, goal))
    }

    pub(super) fn find_by(&mut self, first: Move, goal: Goal) -> Option<Win> {
        self.goal = goal;
        let (victim, direct) = (self.trial.pieces(first).1, Progress { may_switch: true, ..Progress::default() });
        let win =
            Some(victim).filter(|victim| !victim.is_empty()).and_then(|victim| self.capture(first, direct, victim));
        win.or_else(|| self.trial.position.gives_check(first).then(|| self.find_by_check(first, CHECKS))?)
    }

    /// The fewest checks, up to `most`, that win something short of the king.
    fn find_by_check(&mut self, first: Move, most: u32) -> Option<Win> {
        let mut find = |later| self.check(first, Progress::default(), later).filter(|win| win.victims != 0);
        let some = find(most - 1)?;
        (0..most - 1).find_map(find).or(Some(some))
    }

    /// A check that wins whatever the answer, by a capture or by up to `later` more checks.
    fn check(&mut self, check: Move, progress: Progress, later: u32) -> Option<Win> {
        let (piece, balance) = (self.trial.pieces(check).0, self.trial.count(check, progress.balance));
        let win = self.after(check, |hunt| {
            let team = progress.team | piece.bit() | hunt.trial.position.checker_set();
            (hunt.trial.in_check() && hunt.allows(team)).then_some(())?;
            let mut worst = Win::MATE;
            hunt.all_evasions(|hunt, evasion| {
                let progress = Progress { balance: hunt.trial.count(evasion, balance), team, ..progress };
                let win = hunt.after(evasion, |hunt| hunt.follow_check(progress, later))?;
                worst = worst.or_worse(win.preceded_by(evasion));
                Some(())
            })?;
            Some(worst)
        });
        Some(win?.preceded_by(check))
    }

    fn follow_check(&mut self, progress: Progress, checks: u32) -> Option<Win> {
        let mut captures = self.trial.captures();
        captures.retain_from(0, |mv| self.trial.pieces(mv).0.bit() & KING_AND_PAWNS == 0);
        let win = captures.iter().find_map(|&mv| self.capture(mv, progress, self.trial.pieces(mv).1));
        let by_checks = |hunt: &mut Hunt| {
            let later = checks.checked_sub(1)?;
            hunt.trial.checks().iter().find_map(|&check| hunt.check(check, progress, later))
        };
        win.or_else(|| by_checks(self)).or_else(|| self.trial.is_refuted().then_some(Win::MATE))
    }

    fn allows(&self, team: PieceSet) -> bool {
        self.goal.allows_joint || team.count_ones() <= 1
    }

    /// A capture on the square where `victim` stood, which wins whatever the defender takes back.
    fn capture(&mut self, capture: Move, progress: Progress, victim: Cell) -> Option<Win> {
        let piece = self.trial.pieces(capture).0;
        let (balance, team) = (self.trial.count(capture, progress.balance), progress.team | piece.bit());
        if balance.value() <= progress.trifle || !self.allows(team) || self.trial.offers.contains((piece, victim)) {
            return None;
        }
        let win = self.after(capture, |hunt| {
            let (progress, square) = (Progress { balance, team, ..progress }, capture.to());
            let win = match hunt.after_recaptures(square, progress, victim)? {
                Some(win) => win,
                None => hunt.unanswered(square, progress, victim)?,
            };
            let gain = win.gain.min(hunt.after_captures_elsewhere(square, balance, victim)?);
            (!hunt.trial.is_refuted()).then_some(Win { gain, ..win })
        });
        Some(win?.preceded_by(capture))
    }

    /// The worst that a recapture leaves, if there is any that is not refuted.
    fn after_recaptures(&mut self, square: Square, progress: Progress, victim: Cell) -> Option<Option<Win>> {
        let mut worst: Option<Win> = None;
        for &recapture in self.trial.captures().iter().filter(|mv| mv.to() == square) {
            let progress = Progress { balance: self.trial.count(recapture, progress.balance), ..progress };
            let win = self.after(recapture, |hunt| match hunt.go_on(square, progress, victim) {
                None if hunt.trial.is_refuted() => Some(None),
                win => win.map(Some),
            })?;
            let win = win.map(|win| win.preceded_by(recapture));
            worst = worst.into_iter().chain(win).reduce(Win::or_worse);
        }
        Some(worst)
    }

    /// The attacker has been recaptured, and must still come out ahead.
    fn go_on(&mut self, square: Square, progress: Progress, victim: Cell) -> Option<Win> {
        let gain = progress.balance.value();
        if gain > progress.trifle && self.goal.is_met(victim, gain) && progress.team & !KING_AND_PAWNS != 0 {
            return Some(Win { gain, victims: victim.bit(), line: Line::EMPTY });
        }
        self.trial.captures().iter().find_map(|&capture| {
            if capture.to() == square {
                return self.capture(capture, progress, victim);
            }
            let pieces = self.trial.pieces(capture);
            // An even trade is idle if it only then makes the capture possible.
            let is_series = gain < 0 || gain == 0 && self.standing.contains(pieces);
            (progress.may_switch && is_series && pieces.0.bit() & KING_AND_PAWNS == 0).then_some(())?;
            // A pawn has no fixed worth, so it is no profit on a sacrifice.
            let trifle = if progress.balance == Balance::default() { 0 } else { PAWN };
            self.capture(capture, Progress { team: 0, trifle, may_switch: false, ..progress }, pieces.1)
        })
    }

    /// The result of a capture that cannot be taken back.
    fn unanswered(&mut self, square: Square, progress: Progress, victim: Cell) -> Option<Win> {
        let (position, gain) = (&self.trial.position, progress.balance.value());
        let capturer = position.cell(square);
        // If a defender is held back by another piece than the king, that piece has joined in.
        let is_held_back = |&mv: &Move| {
            mv.to() == square
                && position.checkers_after(mv) != PieceKind::King.set() & position.army(self.trial.attacker)
        };
        let is_joint = self.trial.pseudo_legal_captures().iter().any(is_held_back);
        let is_by_piece = progress.team & !KING_AND_PAWNS != 0 || position.checker_set() & !capturer.bit() != 0;
        (is_by_piece && (self.goal.allows_joint || !is_joint) && self.goal.is_met(victim, gain)).then_some(())?;
        let is_countered = self.goal.fears_checks && self.is_countered(capturer, gain);
        (!is_countered).then_some(Win { gain, victims: victim.bit(), line: Line::EMPTY })
    }

    /// The least that is left if the defender takes a piece whose root (根) the capturer was. Breaking even will do.
    fn after_captures_elsewhere(&mut self, square: Square, balance: Balance, victim: Cell) -> Option<i32> {
        let mut least = i32::MAX;
        for &capture in self.trial.captures().iter().filter(|mv| mv.to() != square) {
            if self.trial.pieces(capture).1.bit() & self.hanging() == 0
                && let Some(left) = self.trial.exchange(capture, balance).filter(|&left| left < balance.value())
            {
                least = (left >= 0 && self.goal.is_met(victim, left)).then_some(least.min(left))?;
            }
        }
        Some(least)
    }

    /// Whether the defender can now win more than `gain` by checks: the king, the capturer, or a piece that was safe.
    fn is_countered(&mut self, capturer: Cell, gain: i32) -> bool {
        if self.trial.mate(MATING_CHECKS).is_some() {
            return true;
        }
        let by_checks = |position: Position, goal| {
            let mut hunt = Hunt { goal, ..Hunt::new(position, self.trial.budget) };
            hunt.trial.checks().iter().find_map(|&check| hunt.find_by_check(check, COUNTER_CHECKS))
        };
        let was_safe = |victims| {
            let mut passed = self.start.clone();
            passed.make_null();
            by_checks(passed, Goal::only(victims, 0)).is_none()
        };
        let now = (!self.trial.in_check())
            .then(|| by_checks(self.trial.position.clone(), Goal::only(PieceSet::MAX, gain + 1)));
        now.flatten().is_some_and(|win| win.victims == capturer.bit() || was_safe(win.victims))
    }
}
