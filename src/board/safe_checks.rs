//! The checks that a side could give from squares where nothing could take the piece.

use super::{Color, Move, PieceKind, Position};

impl Position {
    /// Whether `color` has one with a horse, a cannon and a chariot, as bits from the lowest.
    #[inline(always)]
    pub(super) fn checking_kinds(&self, color: Color) -> u8 {
        let mut kinds = 0;
        self.each_safe_check(
            color,
            #[inline(always)]
            |check| kinds |= 1 << (self.cell(check.from()).kind_index() - PieceKind::Horse as usize),
        );
        kinds
    }

    /// Shows `visit` those of `color`'s direct checks that come to a square that is not attacked.
    #[inline(always)]
    fn each_safe_check(&self, color: Color, mut visit: impl FnMut(Move)) {
        let (checks, count) = self.direct_checks(color);
        for &check in &checks[..count] {
            if self.is_safe_landing(color, check) {
                visit(check);
            }
        }
    }

    /// Whether nothing could take a piece of `color`'s where it moves to.
    #[inline(always)]
    fn is_safe_landing(&self, color: Color, mv: Move) -> bool {
        let (mut lines, mut alive) = (self.lines_through(mv.to()), self.alive);
        self.lift(self.cell(mv.from()), &mut lines, &mut alive);
        self.cheapest_attacker(!color, lines, &alive).is_none_or(
            #[inline(always)]
            |taker| taker.is_kind(PieceKind::King) && self.cheapest_attacker(color, lines, &alive).is_some(),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{random_position, seeded};

    fn safe_checks(fen: &str) -> Vec<String> {
        let mut checks = Vec::new();
        fen.parse::<Position>().unwrap().each_safe_check(Color::Red, |check| checks.push(check.to_string()));
        checks
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_safe_check_is_a_quiet_check_that_the_hints_suggest(position in random_position()) {
            let mut checks = Vec::new();
            position.each_safe_check(position.side_to_move(), |check| checks.push(check));
            for check in checks {
                prop_assert!(position.is_pseudo_legal(check) && !position.is_capture(check));
                prop_assert!(position.gives_check(check) || !position.is_safe(check), "{}", check);
                prop_assert!(position.check_hints().suggest_check(position.cell(check.from()), check), "{}", check);
            }
        }
    }

    #[test]
    fn a_check_is_safe_where_nothing_can_take_the_piece() {
        assert_eq!(safe_checks("4k4/9/9/9/9/9/9/R8/9/3K5 w"), ["a2e2", "a2a9"]);
        assert_eq!(safe_checks("4k4/9/1r7/9/9/9/9/1R7/9/3K5 w"), ["b2e2"]);
        assert_eq!(safe_checks("4k4/9/2n6/9/9/9/9/R7r/9/3K5 w"), ["a2a9"]);
        assert_eq!(safe_checks("3ak4/9/9/9/9/9/9/1C7/9/3K5 w"), ["b2b9"]);
        assert_eq!(safe_checks("4k4/9/9/1N7/9/9/9/9/9/3K5 w"), ["b6c8", "b6d7"]);
        assert_eq!(safe_checks("4k4/4a4/9/1N7/9/9/9/9/9/3K5 w"), ["b6c8"]);
        // The king cannot take a piece that is defended.
        assert_eq!(safe_checks("4k4/R8/9/9/9/9/9/9/9/3K5 w"), ["a8a9"]);
        assert_eq!(safe_checks("4k4/R8/4P4/9/9/9/9/9/9/3K5 w"), ["a8e8", "a8a9"]);
    }
}
