//! The file of `--output`, to which rows are added, and the note beside it of the settings that they were made with.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use crate::analysis::batch::{Batch, Goal, Kept, Question, ResumeError};
use crate::cli::complain;
use crate::records::ReadError;
use crate::runs::output;
use crate::runs::{beside, is_stream};

const MAGIC: &str = "hanxin settings 1\n";
const SUFFIX: &str = ".settings";
const WAY_OUT: &str = "choose another --output, or add --overwrite to start again";

pub(super) struct Results<'a> {
    pub(super) path: &'a Path,
    pub(super) overwrite: bool,
    pub(super) settings: String,
}

/// Everything that shapes the answers, on one line.
pub(super) fn settings(question: &Question) -> String {
    let Question { goal, limits, notation, crew } = question;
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
        ("move-limit", Some(crew.rules.move_limit.unwrap_or(0).into())),
    ];
    let numbers: String = numbers.iter().filter_map(|&(flag, value)| Some(format!(" --{flag} {}", value?))).collect();
    let version = env!("CARGO_PKG_VERSION");
    format!("hanxin {version} {command}{numbers} --rules {} --notation {notation:?}", crew.rules.set.name())
        .to_lowercase()
}

pub(in crate::cli) fn note_settings(file: &Path, settings: &str) -> anyhow::Result<()> {
    output::replace(&beside(file, SUFFIX), format!("{MAGIC}{settings}\n").as_bytes())
}

impl Results<'_> {
    /// Opens the file for the rows that it lacks, and takes the entries that it has answered out of `batch`.
    pub(super) fn open(&self, batch: &mut Batch, on_problem: impl FnMut(&ReadError)) -> anyhow::Result<(File, Kept)> {
        let name = self.path.display();
        let cannot_write = || format!("cannot write {name}");
        if is_stream(self.path) {
            return Ok((output::open_stream(self.path)?, Kept::default()));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(self.path);
        let file = file.with_context(cannot_write)?;
        // A file system without locks is no reason to refuse.
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another run is writing {name}");
        let noted = self.noted_settings()?;
        let kept = if self.overwrite || file.metadata()?.len() == 0 {
            Kept::default()
        } else {
            if let Some(noted) = noted.as_ref().filter(|&noted| *noted != self.settings) {
                bail!("cannot resume {name}: it was made by '{noted}', not '{}'; {WAY_OUT}", self.settings);
            }
            let kept = batch.skip_answered(BufReader::new(&file), on_problem).map_err(|error| match error {
                ResumeError::Io(error) => anyhow!(error).context(format!("cannot read {name}")),
                mismatch => anyhow!("cannot resume {name}: {mismatch}; {WAY_OUT}"),
            })?;
            let doubt = if noted.is_none() { ", whose settings are not on record" } else { "" };
            complain(format_args!("resuming {name} after the {} answers in it{doubt}", kept.tally.entries));
            kept
        };
        file.set_len(kept.bytes).with_context(cannot_write)?;
        note_settings(self.path, &self.settings)?;
        Ok((file, kept))
    }

    fn noted_settings(&self) -> anyhow::Result<Option<String>> {
        let path = beside(self.path, SUFFIX);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let text = String::from_utf8_lossy(&bytes).replace('\r', "");
        let Some(settings) = text.strip_prefix(MAGIC) else {
            bail!("{} is damaged or is not Hanxin's; move it away, or choose another --output", path.display());
        };
        Ok(Some(settings.trim().replace(char::is_control, " ")))
    }
}
