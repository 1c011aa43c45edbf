//! An offence with the particulars that a player needs to check it.

use super::Conduct;
use super::class::{Cache, Kind, attackers};
use super::offence::Offence;
use super::window::Window;
use crate::board::{Cell, Color, PieceKind};

pub(super) fn of(window: &Window, color: Color, offence: Offence, cache: &mut Cache) -> Conduct {
    let since = window.since(color);
    match offence {
        Offence::None => Conduct::Allowed,
        Offence::Check => Conduct::Checks { since },
        Offence::Threats { is_joint } => {
            let mut kinds = Vec::new();
            window.all_moves(color, |position, mv| {
                kinds.push(cache.class(position, mv).0);
                true
            });
            let [checks, threatens_mate, chases] =
                [Kind::Check, Kind::MateThreat, Kind::Chase].map(|kind| kinds.contains(&kind));
            Conduct::Threatens { checks, threatens_mate, chases, jointly: is_joint, since }
        }
        Offence::Chase { victim, pinned_chariot } => {
            let mut pieces = 0;
            window.all_moves(color, |position, mv| {
                let mut after = position.clone();
                after.make(mv);
                pieces |= attackers(&after, victim, window.set);
                true
            });
            Conduct::Chases {
                victim: PieceKind::ALL[victim.kind_index() - 1],
                square: window.end.square_of(victim),
                attackers: Cell::each(color, pieces).filter_map(|cell| Some(cell.piece()?.kind)).collect(),
                pinned_by_horse: pinned_chariot,
                since,
            }
        }
    }
}
