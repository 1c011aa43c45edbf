//! How a game ended and why, as types and as a sentence that a player can check on the board.

use std::fmt;

use crate::board::{Color, PieceKind, Square};

/// The result of a finished game. [`Verdict`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That side won.
    Win(Color),
    /// Neither side won.
    Draw,
}

/// Shown as `red-wins`, `black-wins` or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(color) => write!(f, "{color}-wins"),
            Outcome::Draw => f.write_str("draw"),
        }
    }
}

/// The ruling on a game that is over.
///
/// ```
/// use hanxin::{Color, Conduct, Game, Outcome, Reason, Rules};
///
/// let checks = "a8a9 e9e8 a9a8 e8e9";
/// let game: Game = format!("4k4/R8/9/9/9/9/9/9/9/3K5 w moves {checks} {checks}").parse()?;
/// let verdict = game.verdict(Rules::default()).expect("the position has occurred three times");
/// assert_eq!(verdict.outcome, Outcome::Win(Color::Black));
/// assert!(matches!(verdict.reason, Reason::Repetition { red: Conduct::Checks { .. }, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won.
    pub outcome: Outcome,
    /// Why. It is shown as a sentence.
    pub reason: Reason,
}

/// Why a game is over. [`Verdict`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// That side is in check and has no legal move.
    Checkmate(Color),
    /// That side has no legal move, which loses even out of check.
    Stalemate(Color),
    /// The position has occurred three times. The side with the worse conduct loses, and equal conduct draws.
    #[non_exhaustive]
    Repetition {
        /// What Red did meanwhile.
        red: Conduct,
        /// What Black did meanwhile.
        black: Conduct,
    },
    /// Under the mainland's rules, a side has made nine forbidden moves in a row over three points or more.
    #[non_exhaustive]
    NineMoves {
        /// What Red did meanwhile.
        red: Conduct,
        /// What Black did meanwhile.
        black: Conduct,
    },
    /// Under the mainland's rules, Red loses a repetition within the first 25 moves that would later be a draw.
    #[non_exhaustive]
    RedMustVary {
        /// What Red did meanwhile.
        red: Conduct,
        /// What Black did meanwhile.
        black: Conduct,
    },
    /// That many counted plies have passed without a capture.
    MoveLimit(u32),
    /// Neither side has the pieces to win.
    DeadMaterial,
}

/// What one side did throughout a repetition. [`Verdict`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conduct {
    /// Nothing that the rules forbid.
    Allowed,
    /// Every move gave check.
    #[non_exhaustive]
    Checks {
        /// The number of the first such move.
        since: u32,
    },
    /// Every move chased the same piece.
    #[non_exhaustive]
    Chases {
        /// The chased piece.
        victim: PieceKind,
        /// Where it stands in the final position.
        square: Square,
        /// The pieces that threatened it.
        attackers: Vec<PieceKind>,
        /// Whether it is a chariot that a horse pins to its king, which outranks other chases.
        pinned_by_horse: bool,
        /// The number of the first such move.
        since: u32,
    },
    /// Under the mainland's rules, every move checked, threatened mate or chased, in any mix and of any pieces.
    #[non_exhaustive]
    Threatens {
        /// Whether any move gave check.
        checks: bool,
        /// Whether any threatened mate.
        threatens_mate: bool,
        /// Whether any chased.
        chases: bool,
        /// Whether any was only a joint chase, which ranks below the other offences.
        jointly: bool,
        /// The number of the first such move.
        since: u32,
    },
}

impl Conduct {
    fn describe(&self, color: Color) -> Option<String> {
        match self {
            Conduct::Allowed => None,
            Conduct::Checks { since } => Some(format!("{color} checks on every move since move {since}")),
            &Conduct::Threatens { checks, threatens_mate, chases, jointly, since } => {
                let deeds = [(checks, "checks"), (threatens_mate, "threatens mate"), (chases, "chases")];
                let deeds = Vec::from_iter(deeds.into_iter().filter_map(|(did, deed)| did.then_some(deed)));
                let joint = if jointly { ", at times only by a joint chase" } else { "" };
                Some(format!("{color} {} on every move since move {since}{joint}", deeds.join(" or ")))
            }
            Conduct::Chases { victim, square, attackers, pinned_by_horse, since } => {
                let pin = if *pinned_by_horse { ", which a horse pins to its king," } else { "" };
                let names: Vec<String> = attackers
                    .chunk_by(|a, b| a == b)
                    .map(
                        |alike| {
                            if alike.len() > 1 { format!("both {}s", alike[0]) } else { format!("the {}", alike[0]) }
                        },
                    )
                    .collect();
                let with = names.join(" and ");
                Some(format!(
                    "{color} chases the {victim} on {square}{pin} with {with} on every move since move {since}"
                ))
            }
        }
    }
}

fn offences(red: &Conduct, black: &Conduct) -> String {
    match (red.describe(Color::Red), black.describe(Color::Black)) {
        (None, None) => "third repetition of the position, with no perpetual check or chase".to_owned(),
        (Some(offence), None) | (None, Some(offence)) => offence,
        (Some(red), Some(black)) => format!("{red}, and {black}"),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Checkmate(color) => write!(f, "{color} is checkmated"),
            Reason::Stalemate(color) => write!(f, "{color} is stalemated, which loses"),
            Reason::Repetition { red, black } => f.write_str(&offences(red, black)),
            Reason::NineMoves { red, black } => write!(f, "nine forbidden moves in a row: {}", offences(red, black)),
            Reason::RedMustVary { red, black } => {
                write!(f, "red must vary within the first 25 moves: {}", offences(red, black))
            }
            Reason::MoveLimit(plies) => write!(f, "move limit: {plies} plies without a capture"),
            Reason::DeadMaterial => f.write_str("dead material: neither side has the pieces to win"),
        }
    }
}
