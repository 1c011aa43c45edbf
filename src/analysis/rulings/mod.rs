//! Rulings for people and scripts: a verdict in either language, and each move of its cycle with its class.

#[cfg(feature = "cli")]
mod answer;
#[cfg(feature = "cli")]
mod classed;
mod reasons;
#[cfg(feature = "cli")]
mod words;

#[cfg(feature = "cli")]
pub(crate) use {
    answer::{Answer, Question},
    classed::ClassedMove,
    words::contested_text,
};
