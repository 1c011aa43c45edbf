//! The work of `hanxin tablebase`: building a folder of endgame tables, checking it, and answering from it.

mod plan;
mod report;

use std::fs;
use std::path::Path;

use anyhow::Context;

pub(crate) use plan::{Plan, standard_set};
pub(crate) use report::{answer, listing, size};

use crate::runs::{Observer, Output, Own, on_threads};
use crate::tablebase::build::{self, STAGES};
use crate::tablebase::{Material, TableFile};

/// Makes the plan's tables in turn, and tells `on_built` of each. A kill costs only the one in hand.
pub(crate) fn build(
    plan: &Plan,
    folder: &Path,
    observer: &dyn Observer,
    on_built: impl Fn(&TableFile),
) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let step = |entries: u64| entries.div_ceil(STAGES * 1_000);
    observer.begin(Some(plan.tables.iter().map(|(_, needs)| STAGES * step(needs.entries)).sum()), "thousand positions");
    for (material, needs) in &plan.tables {
        let output = Output::check(Some(&TableFile::path_of(folder, *material)), &[], Own::Inspected, true)?;
        let advance = || observer.advance(step(needs.entries));
        let bytes = build::build(*material, folder, &advance).with_context(|| format!("cannot build {material}"))?;
        output.replace_with(|out| Ok(out.write_all(&bytes)?))?;
        on_built(&TableFile::open_in(folder, *material)?);
    }
    Ok(())
}

/// Checks these of a folder's tables, and tells `on_sound` of each that passes.
pub(crate) fn verify(
    materials: &[Material],
    folder: &Path,
    threads: usize,
    observer: &dyn Observer,
    on_sound: impl Fn(Material),
) {
    observer.begin(Some(materials.len() as u64), "tables");
    for &material in materials {
        match on_threads(threads, || build::verify(material, folder)) {
            Ok(()) => on_sound(material),
            Err(error) => observer.problem(&format_args!("{material}: {error:#}")),
        }
        observer.advance(1);
    }
}
