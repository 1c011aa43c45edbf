//! What the Python and JavaScript bindings share: the library's calls, with text and JSON for arguments.
//!
//! Every argument is checked here, so both languages refuse the same input in the same words. None of it is promised.

mod board;
mod engine;
mod limit;
mod names;
mod records;
mod reports;

pub use board::Board;
pub use engine::Engine;
pub use records::{Games, to_dhtmlxq, to_pgn, to_xqf};

/// What is wrong with an argument, in words for the user.
#[derive(Debug)]
pub struct Error(pub String);

impl<E: std::error::Error> From<E> for Error {
    fn from(cause: E) -> Error {
        Error(cause.to_string())
    }
}

/// The result of a call that can be given bad input.
pub type Result<T> = std::result::Result<T, Error>;

/// An error names the argument at fault, and not a place in JSON that the user never saw.
fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_path_to_error::deserialize(serde_json::from_str::<serde_json::Value>(text)?).map_err(|error| {
        let mut keys = error.path().iter().rev().filter_map(|segment| match segment {
            serde_path_to_error::Segment::Map { key } => Some(format!("{key}: ")),
            _ => None,
        });
        Error(keys.next().unwrap_or_default() + &error.inner().to_string())
    })
}
