//! Chinese checkers: the star, its rules and notation, and computer players. It imports nothing of xiangqi.

mod color;
mod computer;
mod game;
mod hole;
mod movegen;
mod notation;
mod player;
mod position;
mod record;
mod referee;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use color::{Color, Seating};
pub(crate) use computer::{Computer, Level};
pub(crate) use game::{Ending, Game};
pub(crate) use hole::Hole;
pub(crate) use notation::Route;
pub(crate) use player::Player;
pub(crate) use position::{Move, Position};
pub(crate) use record::{MAGIC, ReadError, Record, Script};
pub(crate) use referee::Illegal;
pub(crate) use trial::{Entrant, Trial};

/// The start of a user's text, short and plain enough to quote in an error.
fn quoted(text: &str) -> String {
    let mut rest = text.chars();
    let start: String = rest.by_ref().take(40).flat_map(char::escape_debug).collect();
    format!("'{start}{}'", if rest.next().is_some() { "..." } else { "" })
}
