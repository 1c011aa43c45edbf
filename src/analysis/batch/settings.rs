//! `FILE.settings`, which says what the rows in a file were made with.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, anyhow};

use super::task::{Goal, Task};
use crate::runs::{Sidecar, replace};

/// Everything that shapes the answers, on one line.
pub(super) fn of(task: &Task) -> String {
    let Task { goal, limits, notation, engines } = task;
    let (command, multipv) = match *goal {
        Goal::BestMoves(lines) => ("analyze", Some(lines as u64)),
        Goal::Mate => ("solve", None),
    };
    let numbers = [
        ("depth", limits.depth.map(u64::from)),
        ("nodes", limits.nodes),
        ("movetime", limits.move_time.map(|time| time.as_millis() as u64)),
        ("mate", limits.mate.map(u64::from)),
        ("multipv", multipv),
        ("move-limit", Some(engines.rules.move_limit.unwrap_or(0).into())),
    ];
    let numbers: String = numbers.iter().filter_map(|&(flag, value)| Some(format!(" --{flag} {}", value?))).collect();
    let version = env!("CARGO_PKG_VERSION");
    format!("hanxin {version} {command}{numbers} --rules {} --notation {notation:?}", engines.rules.set.name())
        .to_lowercase()
}

pub(super) fn save(file: &Path, settings: &str) -> anyhow::Result<()> {
    replace(&Sidecar::SETTINGS.path(file), format!("{}{settings}\n", Sidecar::SETTINGS.first_line()).as_bytes())
}

pub(super) fn noted(file: &Path) -> anyhow::Result<Option<String>> {
    let path = Sidecar::SETTINGS.path(file);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let foreign = |cause| {
        anyhow!("{} is damaged or is not Hanxin's: {cause}; move it away, or choose another --output", path.display())
    };
    Ok(Some(
        Sidecar::SETTINGS
            .body(&String::from_utf8_lossy(&bytes))
            .map_err(foreign)?
            .trim()
            .replace(char::is_control, " "),
    ))
}
