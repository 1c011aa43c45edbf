//! UCI and UCCI: text to and from `Command` and `Reply`, and the loop that serves them.
//!
//! One thread reads input and one searches. The loop between them is the only one that prints.

mod command;
mod display;
mod go;
mod input;
mod options;
mod output;
mod path;
mod reply;
mod requests;
mod serve;
mod session;
#[cfg(test)]
mod tests;
#[cfg(feature = "tune")]
mod tuning;

pub(crate) use serve::serve;

/// The last handshake decides which one is spoken. Commands are understood in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Dialect {
    #[default]
    Uci,
    Ucci,
}

#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    use crate::board::{Color, Ranks};
    match command::Command::parse(data) {
        Some(command::Command::Go(go)) => drop(go.limits(Color::Red, Ranks::FromOne, true)),
        Some(command::Command::SetOption(key, value)) => drop(key.parse(&value)),
        _ => {}
    }
}
