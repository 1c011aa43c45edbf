//! `--tablebase` and `--no-tablebase`, for the commands that search.

use std::path::{Path, PathBuf};

use crate::runs::Observer;
use crate::tablebase::Tablebase;

#[derive(clap::Args)]
pub(super) struct TablebaseOptions {
    /// The folder of endgame tables [default: where `tablebase build` writes]
    #[arg(long, value_name = "DIR")]
    tablebase: Option<PathBuf>,
    /// Use no endgame tables
    #[arg(long, conflicts_with = "tablebase")]
    no_tablebase: bool,
}

impl TablebaseOptions {
    pub(super) fn open(&self, observer: &dyn Observer) -> anyhow::Result<Option<Tablebase>> {
        if self.no_tablebase { Ok(None) } else { open(self.tablebase.as_deref(), observer) }
    }
}

/// A damaged table is a problem, and is left out. A folder that was named must have tables.
pub(super) fn open(folder: Option<&Path>, observer: &dyn Observer) -> anyhow::Result<Option<Tablebase>> {
    let (tables, refused) = Tablebase::find(folder)?;
    refused.iter().for_each(|error| observer.problem(error));
    match folder {
        Some(folder) if tables.is_none() && refused.is_empty() => {
            anyhow::bail!("{} holds no tables; `hanxin tablebase build` makes them", folder.display())
        }
        _ => Ok(tables),
    }
}

/// Tells of a table that the searches could not read, and went on without.
pub(super) fn report_trouble(tables: Option<&Tablebase>, observer: &dyn Observer) {
    tables.and_then(Tablebase::take_trouble).inspect(|trouble| observer.problem(trouble));
}
