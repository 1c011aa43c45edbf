//! What differs between systems, and between files and devices, in writing a file.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// Adds a record to the end of a file. If the disk fills up on the way, the part that fitted is taken back.
pub(crate) fn append_whole(file: &mut File, record: &[u8]) -> io::Result<()> {
    let end = file.seek(SeekFrom::End(0));
    file.write_all(record).inspect_err(|_| {
        // A pipe or a device has no end, and nothing to take back.
        let _ = end.and_then(|end| file.set_len(end));
    })
}

/// Whether the path is a device or a pipe, such as /dev/stdout or NUL, which can be neither replaced nor resumed.
#[cfg(feature = "cli")]
pub(crate) fn is_stream(path: &std::path::Path) -> bool {
    // Windows' metadata does not tell, but it gives their full names a prefix of their own.
    let is_device = |full: std::path::PathBuf| {
        full.to_str().and_then(|full| full.strip_prefix(r"\\.\")).is_some_and(|name| !name.contains(':'))
    };
    cfg!(windows) && std::path::absolute(path).is_ok_and(is_device)
        || path.metadata().is_ok_and(|found| !found.is_file())
}

/// Opens or makes a file, and keeps other writers out of it but not readers. It is `None` if another has it.
#[cfg(feature = "cli")]
pub(crate) fn open_alone(path: &std::path::Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // Windows' locks would keep readers out too.
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;

        use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
        use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

        match options.share_mode(FILE_SHARE_READ).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
            opened => opened.map(Some),
        }
    }
    // Some network file systems have no locks, which is no reason to refuse.
    #[cfg(not(windows))]
    options.open(path).map(|file| (!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}
