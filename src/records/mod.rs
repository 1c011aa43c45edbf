//! Notations and file formats, to and from one game tree. `docs/formats.md` says what is read and written.
//!
//! Each format's parser makes a `Draft`: a tree of moves as they were written. `resolve` matches those against the
//! legal moves and makes a [`Record`] of it, so no parser knows the rules.

mod binary;
mod draft;
mod edit;
mod encoding;
mod entry;
mod error;
mod input;
pub(crate) mod limits;
mod mojibake;
mod notation;
mod pgn;
mod preorder;
mod reader;
mod record;
mod resolve;
mod result;
mod tags;
mod text;
mod tree;

pub use encoding::Encoding;
pub use entry::Entry;
pub use error::ReadError;
pub use notation::{Notation, NotationError};
pub use reader::Reader;
pub use record::Record;
#[cfg(feature = "cli")]
pub(crate) use result::result_text;
pub use tree::NodeId;
