//! The server of `hanxin play`. Every rule stays here; the page in `web/` draws what it is told.
//!
//! Rooms, seats, storage and `http` know a game only through the traits in `game`. `xiangqi` and `checkers`
//! implement them.

mod checkers;
#[cfg(fuzzing)]
mod fuzzing;
mod game;
mod http;
mod listing;
mod lobby;
mod lock;
mod progress;
mod proposals;
mod refusal;
mod room;
mod seat;
mod store;
mod workers;
mod xiangqi;

#[cfg(fuzzing)]
pub(crate) use fuzzing::fuzz;
pub(crate) use http::{Site, serve};
pub(crate) use lobby::Lobby;
pub(crate) use store::Store;
pub(crate) use xiangqi::Provisions;

/// The games that can be played.
pub(crate) fn games(provisions: Provisions) -> game::Games {
    vec![Box::new(xiangqi::Xiangqi::new(provisions)), Box::new(checkers::Checkers)]
}
