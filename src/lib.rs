#![doc = include_str!("../README.md")]
// Much of the crate serves the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod arena;
mod board;
mod book;
#[cfg(feature = "cli")]
mod checkers;
#[cfg(feature = "cli")]
mod cli;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod nnue;
mod platform;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod protocol;
mod records;
mod rules;
#[cfg(feature = "cli")]
mod runs;
mod search;
#[cfg(feature = "cli")]
mod train;

pub use board::{Color, FenError, IllegalMove, Move, ParseMoveError, Piece, PieceKind, Position, SetupError, Square};
pub use engine::{Engine, EngineError};
pub use nnue::NetworkError;
pub use records::{Encoding, Entry, NodeId, Notation, NotationError, ReadError, Reader, Record};
pub use rules::{Conduct, Game, LineError, Outcome, Reason, RuleSet, Rules, Verdict};
pub use search::{Bound, Clock, Control, Info, Limits, Score};

/// The binary's entry point, which is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
