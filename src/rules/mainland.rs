//! The mainland's rules (CXA 2020): checks, mate threats and chases are all forbidden, in any mix.

use super::class::{Cache, Kind};
use super::offence::Offence;
use super::window::Window;
use super::{History, RuleSet};
use crate::board::{Color, PieceKind, Position, Square};

/// So many forbidden moves in a row are ruled on without a repetition.
const FORBIDDEN_MOVES: usize = 9;
pub(super) const NINE_MOVES_PLIES: usize = 2 * FORBIDDEN_MOVES - 1;
/// Up to here it is Red who must vary from a repetition that would be drawn.
const OPENING_PLIES: u32 = 50;

pub(super) fn offence(window: &Window, color: Color, cache: &mut Cache) -> Offence {
    if window.always_checks(color) {
        return Offence::Check;
    }
    if has_known_idle_move(window, color, cache) {
        return Offence::None;
    }
    let mut is_joint = false;
    let is_forbidden = window.all_moves(color, |position, mv| {
        let (kind, is_only_joint) = cache.class(position, mv);
        is_joint |= is_only_joint;
        kind != Kind::Idle
    });
    if is_forbidden { Offence::Threats { is_joint } } else { Offence::None }
}

/// One idle move clears a side, so its other moves need no classing.
fn has_known_idle_move(window: &Window, color: Color, cache: &Cache) -> bool {
    !window.all_moves(color, |position, mv| cache.known(position, mv) != Some(Kind::Idle))
}

/// Whether a ruling would need little or no classing.
pub(super) fn is_plain(window: &Window, cache: &Cache) -> bool {
    let is_known = |color| {
        has_known_idle_move(window, color, cache)
            || window.all_moves(color, |position, mv| cache.known(position, mv).is_some())
    };
    Color::BOTH.into_iter().any(|color| window.always_checks(color)) || Color::BOTH.into_iter().all(is_known)
}

pub(super) fn red_must_vary(history: &History) -> bool {
    history.plies_from_start().is_some_and(|plies| plies <= OPENING_PLIES)
}

/// The window that holds a side's last nine moves, if they went to three points or more and the game made no progress.
pub(super) fn nine_moves(history: &History, color: Color) -> Option<Window<'_>> {
    let plies = NINE_MOVES_PLIES + usize::from(color == history.position().side_to_move());
    let window = (history.reversible_plies() >= plies).then(|| Window::new(history, plies, RuleSet::Mainland))?;
    let mut points: Vec<Square> = window.steps_of(color).map(|step| step.mv.to()).collect();
    points.sort_unstable_by_key(|square| square.index());
    points.dedup();
    let pawn_ranks = |position: &Position| {
        Color::BOTH.map(|color| position.squares_of(color, PieceKind::Pawn).map(Square::rank).sum::<u8>())
    };
    (points.len() >= 3 && pawn_ranks(&window.start()) == pawn_ranks(window.end)).then_some(window)
}
