//! Hanxin.
// Much of the crate serves the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod records;
mod rules;

pub use board::{Color, FenError, IllegalMove, Move, ParseMoveError, Piece, PieceKind, Position, SetupError, Square};
pub use records::{Encoding, Entry, NodeId, Notation, NotationError, ReadError, Reader, Record};
pub use rules::{Conduct, Game, LineError, Outcome, Reason, RuleSet, Rules, Verdict};

/// The binary's entry point, which is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
