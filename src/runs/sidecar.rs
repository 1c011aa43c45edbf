//! The files that identify a run, which stand beside its output and start with a magic and a version.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};

use crate::board::excerpt;
use crate::platform::files::target;

#[derive(Clone, Copy)]
pub(crate) struct Sidecar {
    pub(crate) extension: &'static str,
    magic: &'static str,
    /// The one that is written. All before it are read too.
    version: u32,
    what: &'static str,
}

impl Sidecar {
    pub(crate) const SETTINGS: Sidecar =
        Sidecar { extension: "settings", magic: "hanxin settings", version: 2, what: "the settings of an analysis" };
    pub(crate) const STATE: Sidecar =
        Sidecar { extension: "state", magic: "hanxin-match-state", version: 1, what: "the state of a match" };
    pub(crate) const SHARD: Sidecar =
        Sidecar { extension: "shard", magic: "hanxin-shard", version: 1, what: "the note of a shard" };
    pub(crate) const ALL: [Sidecar; 3] = [Sidecar::SETTINGS, Sidecar::STATE, Sidecar::SHARD];

    /// Beside the file itself, even if that was named through a link.
    pub(crate) fn path(self, file: &Path) -> PathBuf {
        let mut path = target(file).into_os_string();
        path.extend([".", self.extension].map(std::ffi::OsStr::new));
        path.into()
    }

    pub(crate) fn first_line(self) -> String {
        format!("{} {}\n", self.magic, self.version)
    }

    /// Checks the first line of such a file's text, and returns the rest.
    pub(crate) fn body(self, text: &str) -> anyhow::Result<&str> {
        let (first_line, body) = text.split_once('\n').unwrap_or((text, ""));
        match first_line.trim_end().strip_prefix(self.magic).and_then(|rest| rest.strip_prefix(' ')) {
            Some(version) if (1..=self.version).any(|known| version == known.to_string()) => Ok(body),
            Some(other) => bail!("it is of version {}, and this release reads {}", excerpt(other), self.version),
            None => bail!("it is not {}", self.what),
        }
    }

    /// Refuses to write beside `file` if something else has the name, which no `--overwrite` of `file` can have meant.
    pub(super) fn check_beside(self, file: &Path) -> anyhow::Result<()> {
        let (path, mut start) = (self.path(file), Vec::new());
        let check = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Ok(found) if !found.is_file() => Err(anyhow!("it is not a file")),
            _ => {
                let read = File::open(&path).and_then(|file| file.take(64).read_to_end(&mut start));
                read.with_context(|| format!("cannot read {}", path.display()))?;
                let is_cut_short = self.first_line().as_bytes().starts_with(&start);
                if is_cut_short { Ok(()) } else { self.body(&String::from_utf8_lossy(&start)).map(drop) }
            }
        };
        check.map_err(|cause| anyhow!("{}: {cause}; move it away, or choose another output", path.display()))
    }
}
