//! Writing a file so that a failure or a kill leaves the old one whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;

use crate::platform::files::{copy_rights, is_stream, open_stream, target, while_held};
use crate::platform::interrupt::RemoveOnInterrupt;

/// How the name of a file that is still being written starts and ends.
const DRAFT: (&str, &str) = (".hanxin-", ".tmp");

/// Whether a file is one that `replace` is writing, or was until a kill.
pub(crate) fn is_draft(path: &Path) -> bool {
    path.file_name()
        .and_then(|name| name.to_str())
        .is_some_and(|name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_with(path, |out| Ok(out.write_all(bytes)?))
}

/// The same for a file that holds secrets. If it is new, only its owner can read it.
pub(crate) fn replace_privately(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_as(path, 0o600, |out| Ok(out.write_all(bytes)?))
}

/// Lets `fill` write beside `path`, and renames if it succeeds. The file keeps its mode.
pub(crate) fn replace_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    replace_as(path, 0o666, fill)
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn replace_as<T>(
    path: &Path,
    new_mode: u32,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let cannot_write = || cannot_write(path);
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, Named { file, path });
        let filled = fill(&mut out)?;
        out.flush()?;
        Ok(filled)
    };
    if is_stream(path) {
        return fill(&open_stream(path).with_context(cannot_write)?);
    }
    let target = std::path::absolute(target(path)).with_context(cannot_write)?;
    let mut builder = tempfile::Builder::new();
    // What a kill leaves behind should say whose it is.
    builder.prefix(DRAFT.0).suffix(DRAFT.1);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(new_mode));
    let make = || builder.tempfile_in(target.parent().unwrap_or(&target));
    let (draft, _removal) = RemoveOnInterrupt::make(make, |draft| draft.path()).with_context(cannot_write)?;
    if let Ok(old) = target.metadata() {
        copy_rights(&old, draft.as_file());
    }
    let filled = fill(draft.as_file())?;
    draft.as_file().sync_all().with_context(cannot_write)?;
    // On Windows `persist` also clears the file's mark as temporary, which a plain rename would not.
    let mut unsaved = Some(draft);
    let persist = || match unsaved.take().map(|draft| draft.persist(&target)) {
        Some(Err(tempfile::PersistError { error, file })) => {
            unsaved = Some(file);
            Err(error)
        }
        _ => Ok(()),
    };
    while_held(persist).with_context(cannot_write)?;
    Ok(filled)
}

/// A file whose errors name it, so that they can be told from those of an input.
struct Named<'a> {
    file: &'a File,
    path: &'a Path,
}

impl Write for Named<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let named =
            |error: io::Error| io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()));
        self.file.write(bytes).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
