//! A board on which checks and exchanges are tried out, within a budget.

use super::Line;
use super::balance::Balance;
use crate::board::{Cell, Color, Move, MoveList, PieceKind, PieceSet, Position};

/// A move is ruled out if it allows a mate by this many checks.
const REFUTING_CHECKS: u32 = 4;

/// The moves that may still be tried. Once there are none, nothing more is found.
pub(super) type Budget = std::cell::Cell<u32>;

/// For each piece, a set of the other side's.
#[derive(Clone)]
pub(super) struct Pairs([PieceSet; 64]);

impl Pairs {
    pub(super) const NONE: Pairs = Pairs([0; 64]);

    pub(super) fn insert(&mut self, (piece, other): (Cell, Cell)) {
        self.0[piece.number()] |= other.bit();
    }

    pub(super) fn contains(&self, (piece, other): (Cell, Cell)) -> bool {
        self.0[piece.number()] & other.bit() != 0
    }
}

pub(super) struct Trial<'a> {
    pub(super) position: Position,
    /// The side that moves first, for which balances count.
    pub(super) attacker: Color,
    /// The attacker's captures that only offer an exchange, since the victim could take first.
    pub(super) offers: Pairs,
    /// The pieces that were checking the attacker at the start.
    disregarded: PieceSet,
    /// By colour. It is no gain to take a pawn as it crosses.
    pawns_at_home: [PieceSet; 2],
    pub(super) budget: &'a Budget,
}

impl<'a> Trial<'a> {
    pub(super) fn new(position: Position, budget: &'a Budget) -> Trial<'a> {
        let pawns_at_home = Color::BOTH.map(|color| {
            let pawns = Cell::each(color, position.army(color) & PieceKind::Pawn.set());
            pawns.filter(|&pawn| !position.square_of(pawn).is_across_river(color)).fold(0, |set, pawn| set | pawn.bit())
        });
        let (attacker, disregarded) = (position.side_to_move(), position.checker_set());
        Trial { position, attacker, offers: Pairs::NONE, disregarded, pawns_at_home, budget }
    }

    /// The piece that moves, and the one that it takes.
    pub(super) fn pieces(&self, mv: Move) -> (Cell, Cell) {
        (self.position.cell(mv.from()), self.position.cell(mv.to()))
    }

    fn is_attackers_turn(&self) -> bool {
        self.position.side_to_move() == self.attacker
    }

    fn disregarded(&self) -> PieceSet {
        if self.is_attackers_turn() { self.disregarded } else { 0 }
    }

    pub(super) fn in_check(&self) -> bool {
        self.position.in_check() && (self.disregarded() == 0 || self.position.checker_set() & !self.disregarded != 0)
    }

    fn is_legal(&self, mv: Move) -> bool {
        !self.position.cell(mv.to()).is_kind(PieceKind::King)
            && match self.disregarded() {
                0 => self.position.is_safe(mv),
                old => self.position.checkers_after(mv) & !old == 0,
            }
    }

    pub(super) fn pseudo_legal_captures(&self) -> MoveList {
        let mut list = MoveList::new();
        self.position.generate_despite_check::<true, false>(&mut list);
        list
    }

    pub(super) fn captures(&self) -> MoveList {
        let mut list = self.pseudo_legal_captures();
        list.retain_from(0, |mv| self.is_legal(mv));
        list
    }

    pub(super) fn checks(&self) -> MoveList {
        let mut list = MoveList::new();
        self.position.generate_despite_check::<true, true>(&mut list);
        let is_offer = |mv| self.is_attackers_turn() && self.offers.contains(self.pieces(mv));
        list.retain_from(0, |mv| self.position.gives_check(mv) && !is_offer(mv) && self.is_legal(mv));
        list
    }

    /// The balance after a move.
    pub(super) fn count(&self, mv: Move, balance: Balance) -> Balance {
        let taken = self.position.cell(mv.to());
        let piece = taken.piece().filter(|piece| self.pawns_at_home[piece.color as usize] & taken.bit() == 0);
        piece.map_or(balance, |piece| balance.plus(piece.kind, if self.is_attackers_turn() { 1 } else { -1 }))
    }

    /// A mate by at most this many checks in a row.
    pub(super) fn mate(&mut self, checks: u32) -> Option<Line> {
        let later = checks.checked_sub(1)?;
        self.checks().iter().find_map(|&check| {
            let line = self.after(check, |trial| {
                trial.in_check().then_some(())?;
                let mut longest = Line::EMPTY;
                trial.all_evasions(|trial, evasion| {
                    (later > 0).then_some(())?;
                    let line = trial.after(evasion, |trial| trial.mate(later))?.preceded_by(evasion);
                    longest = if line.len() > longest.len() { line } else { longest };
                    Some(())
                })?;
                Some(longest)
            });
            Some(line?.preceded_by(check))
        })
    }

    /// Whether the last move lets the side to move force mate.
    pub(super) fn is_refuted(&mut self) -> bool {
        self.mate(REFUTING_CHECKS).is_some()
    }

    /// The attacker's balance once a capture and all worthwhile recaptures are made, unless the capture is refuted.
    pub(super) fn exchange(&mut self, capture: Move, balance: Balance) -> Option<i32> {
        let balance = self.count(capture, balance);
        self.after(capture, |trial| {
            let (sign, captures) = (if trial.is_attackers_turn() { 1 } else { -1 }, trial.captures());
            (!trial.is_refuted()).then_some(())?;
            let recaptures = captures.iter().filter(|recapture| recapture.to() == capture.to());
            let values = recaptures.filter_map(|&recapture| trial.exchange(recapture, balance));
            values.chain([balance.value()]).max_by_key(|value| sign * value)
        })
    }
}

/// Whatever moves a `Trial` about.
pub(super) trait Explorer<'a>: Sized {
    fn trial(&mut self) -> &mut Trial<'a>;

    /// Looks at the position after a move, unless the budget is spent.
    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let budget = self.trial().budget;
        budget.set(budget.get().checked_sub(1)?);
        let undo = self.trial().position.make(mv);
        let found = look(self);
        self.trial().position.unmake(mv, &undo);
        found
    }

    /// Visits the answers to a check until one gives `None`. Captures come first, since they most often do.
    fn all_evasions(&mut self, mut visit: impl FnMut(&mut Self, Move) -> Option<()>) -> Option<()> {
        let mut list = MoveList::new();
        for generate in [Position::generate::<true, false>, Position::generate::<false, true>] {
            list.clear();
            generate(&self.trial().position, &mut list);
            for &evasion in list.iter() {
                if self.trial().is_legal(evasion) {
                    visit(self, evasion)?;
                }
            }
        }
        Some(())
    }

    fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.trial().position.make_null();
        let found = look(self);
        self.trial().position.unmake_null(&undo);
        found
    }
}

impl<'a> Explorer<'a> for Trial<'a> {
    fn trial(&mut self) -> &mut Trial<'a> {
        self
    }
}
