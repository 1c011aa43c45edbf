//! UCI or UCCI.

/// The last handshake decides which one is spoken. Commands are understood in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    #[default]
    Uci,
    Ucci,
}
