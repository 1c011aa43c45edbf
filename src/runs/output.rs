//! Writing a file so that a failure or a kill leaves the old one whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::files::is_stream;

/// How the name of a file that is still being written starts and ends.
const DRAFT: (&str, &str) = (".hanxin-", ".tmp");

/// Whether a file is one that `replace` is writing, or was until a kill.
pub(crate) fn is_draft(path: &Path) -> bool {
    path.file_name()
        .and_then(|name| name.to_str())
        .is_some_and(|name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1))
}

/// The file that `--output` names, or `None` for standard output.
pub(crate) fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|&path| path != Path::new("-"))
}

/// Unlike `File::create` it does not truncate, which NUL may refuse.
pub(crate) fn open_stream(path: &Path) -> anyhow::Result<File> {
    File::options().write(true).open(path).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_with(path, |out| Ok(out.write_all(bytes)?))
}

/// Lets `fill` write beside `path`, and renames if it succeeds.
pub(crate) fn replace_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let cannot_write = || format!("cannot write {}", path.display());
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, Named { file, path });
        let filled = fill(&mut out)?;
        out.flush()?;
        Ok(filled)
    };
    if is_stream(path) {
        return fill(&open_stream(path)?);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).with_context(cannot_write)?;
    let mut builder = tempfile::Builder::new();
    // What a kill leaves behind should say whose it is.
    builder.prefix(DRAFT.0).suffix(DRAFT.1);
    #[cfg(unix)]
    builder.permissions(
        target.metadata().map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()),
    );
    let draft = builder.tempfile_in(target.parent().unwrap_or(&target)).with_context(cannot_write)?;
    let filled = fill(draft.as_file())?;
    draft.as_file().sync_all().with_context(cannot_write)?;
    draft.persist(target).map_err(|failure| failure.error).with_context(cannot_write)?;
    Ok(filled)
}

/// Like `replace_with`, but `None` stands for standard output.
pub(crate) fn write_to<T>(
    file: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if let Some(path) = file {
        return replace_with(path, fill);
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let filled = fill(&mut out)?;
    out.flush()?;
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

/// Refuses an output that would overwrite one of the inputs.
pub(crate) fn check_distinct(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "{} is both an input and the output", output.display());
    Ok(())
}

/// Refuses an output that would overwrite anything, unless `overwrite` allows it. An input is never overwritten.
pub(crate) fn check_new(output: &Path, inputs: &[PathBuf], overwrite: bool) -> anyhow::Result<()> {
    check_distinct(output, inputs)?;
    let has_content = output.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    ensure!(overwrite || !has_content, "{} exists; choose another --output, or add --overwrite", output.display());
    Ok(())
}
