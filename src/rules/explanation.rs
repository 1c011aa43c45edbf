//! The class of each move of a cycle, with the grounds for it.

use super::class::{Class, Kind};
use super::{Game, Outcome, Referee, RuleSet};
use crate::board::{Cell, Move, MoveList, PieceKind, Position, Square};

pub(crate) struct Explanation {
    /// A cycle that was gone round twice is here once.
    pub(crate) moves: Vec<Explained>,
    /// The outcome by other referees' reading, if that differs.
    pub(crate) contested: Option<Outcome>,
}

pub(crate) struct Explained {
    /// The position before the move, and that after it once the opponent has passed.
    pub(crate) position: Position,
    pub(crate) passed: Position,
    pub(crate) mv: Move,
    pub(crate) kind: Kind,
    /// The piece that it chases, or that it attacks to no effect.
    pub(crate) victim: Option<(PieceKind, Square)>,
    pub(crate) ground: Ground,
    /// What it threatens.
    pub(crate) line: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Check,
    CheckAndChase,
    Mate,
    Unprotected,
    /// The victim is worth more than its attacker.
    Outweighs,
    Series,
    Joint,
    NoThreat,
    KingEscapes,
    /// It stood before the move, or the attacker only holds the draw.
    OldThreat,
    ByKingOrPawn,
    PawnAtHome,
    Pinned,
    Offer,
    NoGain,
}

impl Game {
    /// The moves on which the game is ruled, or failing that the cycle by which its position has recurred.
    pub(crate) fn explain(&self, set: RuleSet) -> Option<Explanation> {
        let (mut referee, history) = (Referee::new(set), self.history());
        let ruling =
            referee.ruling(history).or_else(|| Some(referee.repetition(history, history.recurrence()?.last)))?;
        let (mut position, mut moves) =
            (ruling.window.start(), Vec::from_iter(ruling.window.steps.iter().map(|step| step.mv)));
        if moves[..moves.len() / 2] == moves[moves.len() / 2..] {
            moves.truncate(moves.len() / 2);
        }
        let explain = |mv| {
            let explained = Explained::new(position.clone(), mv, set);
            position.make(mv);
            explained
        };
        Some(Explanation { moves: moves.into_iter().map(explain).collect(), contested: ruling.contested() })
    }
}

impl Explained {
    fn new(position: Position, mv: Move, set: RuleSet) -> Explained {
        let (class, mut passed) = (Class::of(&position, mv, set), position.clone());
        passed.make(mv);
        passed.make_null();
        let (ground, victim) = match class.kind {
            Kind::Check if class.victims == 0 => (Ground::Check, None),
            Kind::Check => (Ground::CheckAndChase, chased(&passed, &class)),
            Kind::MateThreat => (Ground::Mate, None),
            Kind::Chase => (way_of_winning(&passed, &class), chased(&passed, &class)),
            Kind::Idle
                if set == RuleSet::Mainland
                    && position.in_check()
                    && position.cell(mv.from()).is_kind(PieceKind::King) =>
            {
                (Ground::KingEscapes, None)
            }
            Kind::Idle => excuse(&position, &passed, &class),
        };
        let victim = victim.and_then(|victim| Some((victim.piece()?.kind, passed.square_of(victim))));
        Explained { position, passed, mv, kind: class.kind, victim, ground, line: class.line.to_vec() }
    }
}

/// The victim that the line takes last, or else the best of them.
fn chased(passed: &Position, class: &Class) -> Option<Cell> {
    let mut position = passed.clone();
    let taken = class.line.iter().map(|&mv| position.make(mv).captured);
    let is_victim = |cell: &Cell| cell.belongs_to(!passed.side_to_move()) && cell.bit() & class.victims != 0;
    taken.filter(is_victim).last().or(Cell::each(!passed.side_to_move(), class.victims).max_by_key(|cell| cell.value()))
}

fn way_of_winning(passed: &Position, class: &Class) -> Ground {
    let (first, mut after) = (class.line[0], passed.clone());
    let is_direct = after.make(first).captured.bit() & class.victims != 0 && class.line.len() <= 2;
    match () {
        () if class.is_joint => Ground::Joint,
        () if !is_direct => Ground::Series,
        () if after.can_capture_on(first.to())
            && passed.cell(first.to()).value() > passed.cell(first.from()).value() =>
        {
            Ground::Outweighs
        }
        () => Ground::Unprotected,
    }
}

/// Why the best attack that an idle move makes is no chase.
fn excuse(before: &Position, passed: &Position, class: &Class) -> (Ground, Option<Cell>) {
    let attacks = |position: &Position| {
        let mut captures = MoveList::new();
        position.generate_despite_check::<true, false>(&mut captures);
        Vec::from_iter(captures.iter().map(|&mv| (mv, position.cell(mv.from()), position.cell(mv.to()))))
    };
    let old = attacks(before);
    let new = attacks(passed).into_iter().filter(|new| old.iter().all(|old| (old.1, old.2) != (new.1, new.2)));
    let Some((capture, attacker, victim)) = new.max_by_key(|(_, _, victim)| victim.value()) else {
        return (if class.is_excused { Ground::OldThreat } else { Ground::NoThreat }, None);
    };
    let (mut waiting, mut taken) = (passed.clone(), passed.clone());
    waiting.make_null();
    taken.make(capture);
    let ground = match () {
        () if attacker.is_kind(PieceKind::King) || attacker.is_kind(PieceKind::Pawn) => Ground::ByKingOrPawn,
        () if victim.is_kind(PieceKind::Pawn) && capture.to().is_across_river(passed.side_to_move()) => {
            Ground::PawnAtHome
        }
        () if !passed.is_legal(capture) => Ground::Pinned,
        () if attacker.kind_index() == victim.kind_index()
            && waiting.is_legal(Move::new(capture.to(), capture.from())) =>
        {
            Ground::Offer
        }
        () if class.is_excused && !taken.can_capture_on(capture.to()) => Ground::OldThreat,
        () => Ground::NoGain,
    };
    (ground, Some(victim))
}
