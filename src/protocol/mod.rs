//! UCI and UCCI: text to and from `Command` and `Reply`, and the `server` that answers the one with the other.
//!
//! `serve` drives it with threads, and `polled` without.

mod command;
mod dialect;
mod display;
mod go;
mod input;
mod options;
mod output;
mod path;
mod polled;
mod reply;
mod requests;
mod serve;
mod server;
mod session;
#[cfg(test)]
mod tests;
#[cfg(feature = "tune")]
mod tuning;
mod words;

pub use polled::Protocol;
pub use serve::serve;

#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    use crate::board::{Color, Ranks};
    match command::Command::parse(data) {
        Some(command::Command::Go(go)) => drop(go.limits(Color::Red, Ranks::FromOne, true)),
        Some(command::Command::SetOption(key, value)) => drop(key.parse(&value)),
        _ => {}
    }
}
