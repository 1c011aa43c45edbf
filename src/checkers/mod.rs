//! Chinese checkers: the star, its rules and notation, and computer players. It imports nothing of xiangqi.

mod color;
mod computer;
mod game;
mod hole;
mod movegen;
mod notation;
mod player;
mod position;
mod quoted;
mod record;
mod referee;
mod stream;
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
pub(crate) use record::{ReadError, Record, Script};
pub(crate) use referee::Illegal;
pub(crate) use stream::read_each;
pub(crate) use trial::{Entrant, Standings, Trial};

use quoted::quoted;
