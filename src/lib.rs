#![doc = include_str!("../README.md")]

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
#[cfg(feature = "cli")]
mod merge;
mod nnue;
mod platform;
#[cfg(feature = "cli")]
mod play;
mod protocol;
mod records;
mod rules;
#[cfg(feature = "cli")]
mod runs;
mod search;
mod tablebase;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod web;

pub use analysis::review::{Judgement, Language, Mark, Review};
pub use board::{
    Color, FenError, IllegalMove, Move, ParseMoveError, ParseSquareError, Piece, PieceKind, Position, Setup,
    SetupError, Square,
};
pub use book::{Book, BookError, BookMove};
pub use engine::{Engine, EngineError, Search};
pub use nnue::NetworkError;
pub use protocol::{Protocol, serve};
pub use records::{Diagram, Encoding, Entry, NodeId, Notation, NotationError, ReadError, Reader, Record};
pub use rules::{Conduct, Game, LineError, Outcome, ParseRuleSetError, Reason, RuleSet, Rules, Verdict};
pub use search::{Bound, Clock, Control, Info, Limits, Score, Solution};
pub use tablebase::{Probe, Tablebase, TablebaseError};

/// The binary's entry point, which is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
