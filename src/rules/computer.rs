//! The computer rule: as the Asian, but any check cancels both sides' chases, and all chases are alike.

use super::asian;
use super::offence::Offence;
use super::window::Window;
use crate::board::Color;

pub(super) fn offence(window: &Window, color: Color) -> Offence {
    if window.always_checks(color) {
        return Offence::Check;
    }
    match (!window.ever_checks(color) && !window.ever_checks(!color)).then(|| asian::chase(window, color)) {
        Some(Offence::Chase { victim, .. }) => Offence::Chase { victim, pinned_chariot: false },
        _ => Offence::None,
    }
}
