//! The server of `hanxin play`, and its page. Every rule stays here; the page draws what it is told.
//!
//! Rooms, seats, storage and `http` know a game only through the traits in `table`. `xiangqi` and `checkers`
//! implement them.

mod checkers;
#[cfg(fuzzing)]
mod fuzzing;
mod http;
mod lobby;
mod refusal;
mod room;
mod seat;
mod store;
mod table;
mod workers;
mod xiangqi;

#[cfg(fuzzing)]
pub(crate) use fuzzing::fuzz;
pub(crate) use http::{Site, serve};
pub(crate) use lobby::Lobby;
pub(crate) use store::Store;

use crate::rules::Rules;

/// The games that can be played.
pub(crate) fn games(rules: Rules) -> table::Games {
    vec![Box::new(xiangqi::Xiangqi::new(rules)), Box::new(checkers::Checkers)]
}

/// A panic in one request must not close a room for good.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
