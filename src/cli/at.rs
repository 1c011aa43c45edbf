//! `--at`.

use crate::analysis::At;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum AtName {
    /// Before the moves, as for a puzzle that is saved with its solution
    Start,
    /// After them
    End,
    /// Every position of the main line
    Each,
}

impl From<AtName> for At {
    fn from(name: AtName) -> At {
        match name {
            AtName::Start => At::Start,
            AtName::End => At::End,
            AtName::Each => At::Each,
        }
    }
}
