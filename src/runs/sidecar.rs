//! The files that identify a run, which stand beside its output and start with a magic and a version.

use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::board::excerpt;

const VERSION: &str = "1";

#[derive(Clone, Copy)]
pub(crate) struct Sidecar {
    pub(crate) extension: &'static str,
    magic: &'static str,
    what: &'static str,
}

impl Sidecar {
    pub(crate) const SETTINGS: Sidecar =
        Sidecar { extension: "settings", magic: "hanxin settings", what: "the settings of an analysis" };
    pub(crate) const STATE: Sidecar =
        Sidecar { extension: "state", magic: "hanxin-match-state", what: "the state of a match" };
    pub(crate) const SHARD: Sidecar =
        Sidecar { extension: "shard", magic: "hanxin-shard", what: "the note of a shard" };
    pub(crate) const ALL: [Sidecar; 3] = [Sidecar::SETTINGS, Sidecar::STATE, Sidecar::SHARD];

    /// Beside the file itself, even if that was named through a link such as /dev/stdout.
    pub(crate) fn path(self, file: &Path) -> PathBuf {
        let target = Some(file).filter(|file| file.is_symlink()).and_then(|link| link.canonicalize().ok());
        let mut path = target.unwrap_or_else(|| file.to_owned()).into_os_string();
        path.extend([".", self.extension].map(std::ffi::OsStr::new));
        path.into()
    }

    pub(crate) fn first_line(self) -> String {
        format!("{} {VERSION}\n", self.magic)
    }

    /// Checks the first line of such a file's text, and returns the rest.
    pub(crate) fn body(self, text: &str) -> anyhow::Result<&str> {
        let (first_line, body) = text.split_once('\n').unwrap_or((text, ""));
        match first_line.trim_end().strip_prefix(self.magic).and_then(|rest| rest.strip_prefix(' ')) {
            Some(VERSION) => Ok(body),
            Some(other) => bail!("it is of version {}, and this release reads {VERSION}", excerpt(other)),
            None => bail!("it is not {}", self.what),
        }
    }
}
