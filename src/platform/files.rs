//! What differs between systems, and between files and devices, in writing a file.

use std::fs::{self, File};
use std::io;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The path, and then where each symbolic link leads, even if nothing is there.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The file that a write to `path` reaches.
pub(crate) fn target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// The number of the open file that a path such as /dev/stdout or /dev/fd/3 stands for.
pub(crate) fn descriptor(path: &Path) -> Option<i32> {
    let lists = ["/dev/fd", "/proc/self/fd"].map(|list| fs::canonicalize(list).ok());
    links(path).filter(|_| cfg!(unix)).find_map(|link| {
        let number = link.file_name()?.to_str()?.parse().ok()?;
        (lists.contains(&Some(link.parent()?.canonicalize().ok()?)) && link.exists()).then_some(number)
    })
}

/// Whether the path is a device, a pipe or a file that the shell has opened, which can be neither replaced nor resumed.
pub(crate) fn is_stream(path: &Path) -> bool {
    // Windows' metadata does not tell, but it gives their full names a prefix of their own.
    let is_device = |full: PathBuf| {
        full.to_str().and_then(|full| full.strip_prefix(r"\\.\")).is_some_and(|name| !name.contains(':'))
    };
    cfg!(windows) && std::path::absolute(path).is_ok_and(is_device)
        || path.metadata().is_ok_and(|found| !found.is_file())
        || descriptor(path).is_some()
}

/// Unlike `File::create` it does not truncate, and it writes on from where the shell left a redirected file.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if let Some(number) = descriptor(path) {
        // SAFETY: the system lists the descriptor as open, and it is borrowed only to be duplicated.
        return Ok(unsafe { std::os::fd::BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?.into());
    }
    File::options().write(true).open(path)
}

/// Opens a file, and keeps other writers out of it but not readers. It is `None` if another has it.
pub(crate) fn open_alone(path: &Path, may_create: bool) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(may_create).truncate(false);
    // Windows' locks would keep readers out too.
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;

        use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

        match while_held(|| options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path)) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    // Some network file systems have no locks, which is no reason to refuse.
    #[cfg(not(windows))]
    options.open(path).map(|file| (!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// Gives a new file the mode and the owner of an old one, as far as the file system and the user's rights allow.
pub(crate) fn copy_rights(old: &fs::Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    }
    let _ = new.set_permissions(old.permissions());
}

/// Windows' error for a file that another program has open.
const SHARING_VIOLATION: i32 = 32;

/// Does something to a file that, on Windows, a virus scanner or an indexer may be holding for a moment.
pub(crate) fn while_held<T>(action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let pauses = (0..if cfg!(windows) { 11 } else { 0 }).map(|doublings| Duration::from_millis(1 << doublings));
    retry(pauses, action)
}

fn retry<T>(pauses: impl Iterator<Item = Duration>, mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in pauses {
        match action() {
            Err(error)
                if error.kind() == io::ErrorKind::PermissionDenied
                    || error.raw_os_error() == Some(SHARING_VIOLATION) =>
            {
                std::thread::sleep(pause);
            }
            done => return done,
        }
    }
    action()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        let tries = |error: fn() -> io::Error, failures: usize| {
            let mut count = 0;
            let action = || {
                count += 1;
                if count > failures { Ok(()) } else { Err(error()) }
            };
            (retry([Duration::ZERO; 3].into_iter(), action).is_ok(), count)
        };
        assert_eq!(tries(|| io::ErrorKind::PermissionDenied.into(), 2), (true, 3));
        assert_eq!(tries(|| io::Error::from_raw_os_error(SHARING_VIOLATION), 9), (false, 4));
        assert_eq!(tries(|| io::ErrorKind::NotFound.into(), 9), (false, 1));
    }
}
