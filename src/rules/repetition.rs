//! Ruling on the moves between the occurrences of a position.

use super::chase::threats;
use super::history::Step;
use super::{Conduct, History, Outcome, Reason, RuleSet, Verdict};
use crate::board::{Cell, Color, PieceKind, PieceSet, Position};

/// What one side did on every move of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offence {
    None,
    Chase { victim: Cell, pinned_chariot: bool },
    Check,
}

impl Offence {
    /// The side with the higher level loses.
    fn level(self) -> u8 {
        match self {
            Offence::None => 0,
            Offence::Chase { pinned_chariot: false, .. } => 1,
            Offence::Chase { pinned_chariot: true, .. } => 2,
            Offence::Check => 3,
        }
    }
}

/// The last moves of a history, which start and end in its present position.
struct Window<'a> {
    position: &'a Position,
    steps: &'a [Step],
    set: RuleSet,
}

/// The result of repeating the last `plies` plies for ever.
#[cold]
pub(crate) fn repetition_outcome(history: &History, plies: usize, set: RuleSet) -> Outcome {
    let window = Window::new(history, plies, set);
    outcome(Color::BOTH.map(|color| window.offence(color)))
}

/// The same, with the reason.
pub(super) fn repetition_verdict(history: &History, plies: usize, set: RuleSet) -> Verdict {
    let window = Window::new(history, plies, set);
    let offences = Color::BOTH.map(|color| window.offence(color));
    let [red, black] = Color::BOTH.map(|color| window.conduct(color, offences[color as usize]));
    Verdict { outcome: outcome(offences), reason: Reason::Repetition { red, black } }
}

fn outcome([red, black]: [Offence; 2]) -> Outcome {
    match red.level().cmp(&black.level()) {
        std::cmp::Ordering::Less => Outcome::Win(Color::Red),
        std::cmp::Ordering::Equal => Outcome::Draw,
        std::cmp::Ordering::Greater => Outcome::Win(Color::Black),
    }
}

impl<'a> Window<'a> {
    fn new(history: &'a History, plies: usize, set: RuleSet) -> Window<'a> {
        Window { position: history.position(), steps: &history.steps[history.steps.len() - plies..], set }
    }

    fn moves_of(&self, color: Color) -> impl Iterator<Item = &Step> {
        self.steps.iter().skip(usize::from(color != self.position.side_to_move())).step_by(2)
    }

    fn offence(&self, color: Color) -> Offence {
        if self.moves_of(color).all(|step| step.gives_check) {
            return Offence::Check;
        }
        let chases_cancelled = match self.set {
            RuleSet::Asian => self.moves_of(color).any(|step| step.gives_check),
            RuleSet::Computer => self.steps.iter().any(|step| step.gives_check),
        };
        if chases_cancelled {
            return Offence::None;
        }
        let mut chased = self.position.army(!color);
        let mut pinned = if self.set == RuleSet::Asian { PieceKind::Chariot.set() } else { 0 };
        self.rewind(color, |position, step| {
            chased = self.threats_after(position, chased).victims;
            pinned = Cell::each(!color, chased & pinned)
                .filter(|&chariot| position.is_pinned_by_horse(!color, position.square_of(chariot)))
                .fold(0, |set, chariot| set | chariot.bit());
            position.unmake(step.mv, &step.undo);
            if chased != 0 {
                chased &= !threats(position, chased, self.set).victims;
            }
            chased != 0
        });
        let pinned_chariot = chased & pinned != 0;
        let victim = Cell::each(!color, if pinned_chariot { chased & pinned } else { chased }).last();
        victim.map_or(Offence::None, |victim| Offence::Chase { victim, pinned_chariot })
    }

    /// Shows `visit` the position after each of `color`'s moves, last first. It must unmake that move, and returns
    /// whether to go on.
    fn rewind(&self, color: Color, mut visit: impl FnMut(&mut Position, &Step) -> bool) {
        let mut position = self.position.clone();
        for step in self.steps.iter().rev() {
            if position.side_to_move() == color {
                position.unmake(step.mv, &step.undo);
            } else if !visit(&mut position, step) {
                return;
            }
        }
    }

    /// The threats of the side that has just moved.
    fn threats_after(&self, position: &mut Position, victims: PieceSet) -> super::chase::Threats {
        let undo = position.make_null();
        let found = threats(position, victims, self.set);
        position.unmake_null(&undo);
        found
    }

    fn conduct(&self, color: Color, offence: Offence) -> Conduct {
        let waits = u32::from(color == Color::Red && self.position.side_to_move() == Color::Black);
        let since = self.position.move_number() + waits - self.steps.len() as u32 / 2;
        match offence {
            Offence::None => Conduct::Allowed,
            Offence::Check => Conduct::Checks { since },
            Offence::Chase { victim, pinned_chariot } => {
                let mut attackers = 0;
                self.rewind(color, |position, step| {
                    attackers |= self.threats_after(position, victim.bit()).attackers;
                    position.unmake(step.mv, &step.undo);
                    true
                });
                Conduct::Chases {
                    victim: PieceKind::ALL[victim.kind_index() - 1],
                    square: self.position.square_of(victim),
                    attackers: Cell::each(color, attackers).filter_map(|cell| Some(cell.piece()?.kind)).collect(),
                    pinned_by_horse: pinned_chariot,
                    since,
                }
            }
        }
    }
}
