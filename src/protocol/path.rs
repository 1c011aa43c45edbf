//! Paths from clients, which send them in UTF-8 or in the system's code page.

use std::path::{Path, PathBuf};

use encoding_rs::{BIG5, Encoding, GBK};

use crate::platform::code_page::system_code_page;

/// The reading of `bytes` that names something, or failing that one whose folder exists, or else the first.
pub(super) fn decode(bytes: &[u8]) -> PathBuf {
    let decoded = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(|text| PathBuf::from(&*text))
    };
    let mut readings: Vec<PathBuf> =
        [encoding_rs::UTF_8, system_code_page(), GBK, BIG5].into_iter().filter_map(decoded).collect();
    #[cfg(unix)]
    readings.push(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into());
    readings.push(PathBuf::from(&*String::from_utf8_lossy(bytes)));
    let found = readings.iter().position(|path| path.exists());
    let index = found.or_else(|| readings.iter().position(|path| path.parent().is_some_and(Path::exists)));
    readings.swap_remove(index.unwrap_or(0))
}
