//! One run at a time writes an output.
//!
//! A run that adds to a file locks the file. One that replaces a file cannot, since there may be none yet, so it locks
//! another beside it. Each takes its own lock and then looks for the other kind, so two cannot miss each other.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::Handle;

use super::replace::cannot_write;
use crate::platform::files::{open_alone, target};
use crate::platform::interrupt::RemoveOnInterrupt;

/// The sole right to replace a file. After a kill, the next run takes over the lock's file and removes it.
pub(super) struct Claim {
    lock: Lock,
    _removal: RemoveOnInterrupt,
}

struct Lock {
    path: PathBuf,
    _file: File,
}

impl Claim {
    pub(super) fn take(output: &Path) -> anyhow::Result<Claim> {
        let (lock, _removal) = match RemoveOnInterrupt::make(|| Lock::take(lock_path(output)), |lock| &lock.path) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => anyhow::bail!(busy(output)),
            taken => taken.with_context(|| cannot_write(output))?,
        };
        let claim = Claim { lock, _removal };
        ensure!(is_free(output).with_context(|| cannot_write(output))?, busy(output));
        Ok(claim)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock.path);
    }
}

impl Lock {
    fn take(path: PathBuf) -> io::Result<Lock> {
        loop {
            let file = open_alone(&path, true)?.ok_or(io::ErrorKind::WouldBlock)?;
            // Its last holder may have removed it between the opening and the locking.
            match Handle::from_path(&path) {
                Ok(named) if named != Handle::from_file(file.try_clone()?)? => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                _ => return Ok(Lock { path, _file: file }),
            }
        }
    }
}

/// Opens or makes a file to add to.
pub(super) fn open_to_add(output: &Path) -> anyhow::Result<File> {
    let is_claimed = || is_free(&lock_path(output)).is_ok_and(|is_free| !is_free);
    // The first look keeps a refused run from making a file.
    ensure!(!is_claimed(), busy(output));
    let file = open_alone(output, true).with_context(|| cannot_write(output))?;
    file.filter(|_| !is_claimed()).with_context(|| busy(output))
}

fn is_free(path: &Path) -> io::Result<bool> {
    match open_alone(path, false) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        opened => opened.map(|file| file.is_some()),
    }
}

/// Its name is short whatever the output's is.
fn lock_path(output: &Path) -> PathBuf {
    let target = target(output);
    let name = target.file_name().unwrap_or_default();
    let name = if cfg!(any(windows, target_os = "macos")) { name.to_ascii_lowercase() } else { name.to_owned() };
    target.with_file_name(format!(".hanxin-{:08x}.lock", crc32fast::hash(name.as_encoded_bytes())))
}

fn busy(output: &Path) -> String {
    format!("another run is writing {}", output.display())
}
