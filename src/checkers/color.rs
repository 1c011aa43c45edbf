//! The six colours, each with its own corner, and which of them play.

use std::fmt;
use std::str::FromStr;

use super::quoted;

/// Clockwise from the bottom corner, which is also the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    Red,
    White,
    Yellow,
    Blue,
    Purple,
    Green,
}

use Color::*;

impl Color {
    pub(super) const ALL: [Color; 6] = [Red, White, Yellow, Blue, Purple, Green];

    /// The colour that many corners on, clockwise.
    pub(super) const fn turned(self, corners: usize) -> Color {
        Color::ALL[(self as usize + corners) % 6]
    }

    pub(super) const fn opposite(self) -> Color {
        self.turned(3)
    }

    pub(crate) fn name(self) -> &'static str {
        ["red", "white", "yellow", "blue", "purple", "green"][self as usize]
    }

    pub(super) fn letter(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }

    pub(super) fn of_letter(letter: char) -> Option<Color> {
        Color::ALL.into_iter().find(|color| color.letter().eq_ignore_ascii_case(&letter))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The corners that are taken at the start of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seating(pub(super) &'static [Color]);

impl Seating {
    pub(crate) const ALL: [Seating; 4] = [
        Seating(&[Red, Blue]),
        Seating(&[Red, Yellow, Purple]),
        Seating(&[Red, White, Blue, Purple]),
        Seating(&Color::ALL),
    ];

    pub(crate) fn of(players: usize) -> Result<Seating, String> {
        let found = Seating::ALL.into_iter().find(|seating| seating.0.len() == players);
        found.ok_or_else(|| format!("a game has 2, 3, 4 or 6 players, not {players}"))
    }

    /// Whether these colours sit as some seating does, with the board turned or not.
    pub(super) fn allows(colors: &[Color]) -> bool {
        let fits = |seating: Seating, turn| seating.0.iter().all(|color| colors.contains(&color.turned(turn)));
        Seating::of(colors.len()).is_ok_and(|seating| (0..6).any(|turn| fits(seating, turn)))
    }
}

impl FromStr for Seating {
    type Err = String;

    fn from_str(text: &str) -> Result<Seating, String> {
        Seating::of(text.parse().map_err(|_| format!("{} is not a number of players", quoted(text)))?)
    }
}
