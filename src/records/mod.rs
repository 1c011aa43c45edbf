//! Notations and file formats, to and from one game tree. `docs/formats.md` says what is read and written.
//!
//! Each format's parser makes a `Draft`: a tree of moves as they were written. `resolve` matches those against the
//! legal moves and makes a [`Record`] of it, so no parser knows the rules.

mod archive;
mod binary;
mod draft;
mod edit;
mod encoding;
mod entry;
mod error;
mod folding;
mod input;
pub(crate) mod limits;
mod mojibake;
mod names;
mod notation;
mod preorder;
mod reader;
mod record;
mod resolve;
mod result;
mod stream;
mod tags;
mod text;
mod tree;
mod wrapping;
mod write;

pub use encoding::Encoding;
pub use entry::Entry;
pub use error::ReadError;
pub use notation::{Notation, NotationError};
pub use reader::Reader;
pub use record::Record;
pub use tree::NodeId;
pub use write::Diagram;
#[cfg(feature = "cli")]
pub(crate) use {
    names::may_hold_games,
    notation::narrow,
    result::{named_result, result_text},
    write::{GameFormat, Style, Written},
};
