//! Rulings for people and scripts: a verdict in either language, and each move of its cycle with its class.

mod answer;
mod classed;
mod words;

pub(crate) use answer::{Answer, Question};
pub(crate) use classed::ClassedMove;
pub(crate) use words::contested_text;
