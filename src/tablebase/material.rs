//! The pieces of an ending, and its name, such as `KRvKNAA`.

use std::fmt;
use std::str::FromStr;

use crate::board::{Color, Piece, PieceKind, Position, excerpt};

/// In the order of a name, which is also that of strength.
const KINDS: [PieceKind; 6] =
    [PieceKind::Chariot, PieceKind::Cannon, PieceKind::Horse, PieceKind::Pawn, PieceKind::Advisor, PieceKind::Elephant];
const ATTACKERS: usize = 4;

/// How many of each of `KINDS` a side has beside its king.
type Army = [u8; 6];

/// The stronger side comes first, and is Red in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Material([Army; 2]);

impl Material {
    /// With the colour that is the first side.
    fn sorted([red, black]: [Army; 2]) -> (Material, Color) {
        if red >= black { (Material([red, black]), Color::Red) } else { (Material([black, red]), Color::Black) }
    }

    pub(crate) fn of(position: &Position) -> (Material, Color) {
        Material::sorted(Color::BOTH.map(|color| KINDS.map(|kind| position.count(color, kind) as u8)))
    }

    /// The chariots, cannons, horses and pawns of a side.
    pub(super) fn attackers(self, side: Color) -> u32 {
        self.0[side as usize][..ATTACKERS].iter().map(|&count| u32::from(count)).sum()
    }

    /// With no attacker it is a draw, and needs no table.
    pub(crate) fn is_dead(self) -> bool {
        self.attackers(Color::Red) == 0
    }

    /// The pieces that are indexed together: the king with its advisors and elephants, then each kind of attacker.
    pub(super) fn groups(self, side: Color) -> impl Iterator<Item = Vec<PieceKind>> {
        let like = move |index: usize| vec![KINDS[index]; usize::from(self.0[side as usize][index])];
        let guard = [vec![PieceKind::King], like(ATTACKERS), like(ATTACKERS + 1)].concat();
        [guard].into_iter().chain((0..ATTACKERS).map(like).filter(|group| !group.is_empty()))
    }

    /// What a capture leaves, with the side of this material that comes first in it.
    #[cfg(feature = "cli")]
    pub(super) fn without(mut self, Piece { color, kind }: Piece) -> Option<(Material, Color)> {
        let count = &mut self.0[color as usize][KINDS.iter().position(|&known| known == kind)?];
        *count = count.checked_sub(1)?;
        Some(Material::sorted(self.0))
    }

    /// The tables that one capture leads to.
    #[cfg(feature = "cli")]
    pub(crate) fn beneath(self) -> impl Iterator<Item = Material> {
        let pieces = Color::BOTH.into_iter().flat_map(|color| KINDS.map(|kind| Piece { color, kind }));
        pieces.filter_map(move |piece| Some(self.without(piece)?.0)).filter(|material| !material.is_dead())
    }

    pub(crate) fn pieces(self) -> u32 {
        2 + self.0.as_flattened().iter().map(|&count| u32::from(count)).sum::<u32>()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |(kind, count)| Piece { color: Color::Red, kind }.letter().to_string().repeat(usize::from(count));
        let [first, second] = self.0.map(|army| String::from_iter(KINDS.into_iter().zip(army).map(letters)));
        f.pad(&format!("K{first}vK{second}"))
    }
}

/// A FEN stands for its material.
impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Material, String> {
        let refusal = |why: String| format!("'{}' is no material such as KRvKNAA: {why}", excerpt(text));
        if text.contains('/') {
            return text.parse().map(|position| Material::of(&position).0).map_err(|error| refusal(error.to_string()));
        }
        let sides =
            text.trim().split_once(['v', 'V']).ok_or_else(|| refusal("it has no v between the sides".into()))?;
        Ok(Material::sorted([army(sides.0).map_err(refusal)?, army(sides.1).map_err(refusal)?]).0)
    }
}

fn army(letters: &str) -> Result<Army, String> {
    let mut counts = [0; 8];
    for letter in letters.chars() {
        let kind = Piece::from_letter(letter).ok_or_else(|| format!("{letter:?} is no piece"))?.kind;
        counts[kind as usize] += 1;
        if counts[kind as usize] > kind.full_count() {
            return Err(format!("a side has too many {kind}s"));
        }
    }
    if counts[PieceKind::King as usize] == 0 {
        return Err("a side has no king".into());
    }
    Ok(KINDS.map(|kind| counts[kind as usize]))
}
