//! Where the user's data is kept.

use std::path::PathBuf;

/// `hanxin` in `$XDG_DATA_HOME`, `~/.local/share` or `%APPDATA%`.
#[cfg(feature = "cli")]
pub(crate) fn data_folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("hanxin"))
}

/// With no command line, nothing writes there.
#[cfg(not(feature = "cli"))]
pub(crate) fn data_folder() -> Option<PathBuf> {
    None
}
