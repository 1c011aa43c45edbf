//! Which tables a build has to make, and what they take.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, io};

use anyhow::ensure;

use super::report::size;
use crate::platform::process::physical_memory;
use crate::runs::Observer;
use crate::tablebase::build::Needs;
use crate::tablebase::{Material, TableFile, TablebaseError};

/// With all that is beneath them, these are the textbook endings.
const STANDARD_SET: &str = "KRvKAABB KNvKAABB KCABvKAABB KPPvKAABB KNPvKAABB KCPvKAABB KNNvKAABB KCCvKAABB KCNvKAABB \
                            KRPvKAABB KRvKNAA KRvKNBB KRvKCAA KRvKCBB KRPvKR KRCvKR KRNvKR";

pub(crate) fn standard_set() -> impl Iterator<Item = Material> {
    STANDARD_SET.split_whitespace().flat_map(str::parse)
}

pub(crate) struct Plan {
    /// Each comes after those that it needs.
    pub(crate) tables: Vec<(Material, Needs)>,
    /// How many are already there.
    kept: usize,
}

impl Plan {
    /// A table that is damaged is made again.
    pub(crate) fn new(wanted: &[Material], folder: &Path, observer: &dyn Observer) -> anyhow::Result<Plan> {
        let (mut all, mut waiting) = (BTreeSet::new(), Vec::new());
        for &material in wanted {
            let (needed, there) = (Needs::of(material).memory, physical_memory().unwrap_or(1 << 44));
            ensure!(needed <= there, "{material} needs {} of memory, which is more than there is", size(needed));
            if material.is_dead() {
                observer.remark(&format_args!("{material} has no attacker, so it is a draw and needs no table"));
            } else {
                waiting.push(material);
            }
        }
        while let Some(material) = waiting.pop() {
            if all.insert((material.pieces(), material)) {
                waiting.extend(material.beneath());
            }
        }
        let mut plan = Plan { tables: Vec::new(), kept: 0 };
        for (_, material) in all {
            match TableFile::open_in(folder, material).and_then(|file| file.check_blocks()) {
                Ok(()) => {
                    plan.kept += 1;
                    continue;
                }
                Err(TablebaseError::Io(_, error)) if error.kind() == io::ErrorKind::NotFound => {}
                Err(TablebaseError::Damaged(path, why)) => {
                    observer.remark(&format_args!("{} is to be made again: {why}", path.display()));
                }
                Err(error) => return Err(error.into()),
            }
            plan.tables.push((material, Needs::of(material)));
        }
        Ok(plan)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs = || self.tables.iter().map(|(_, needs)| needs);
        write!(f, "tables to build: {}; already there: {}", self.tables.len(), self.kept)?;
        needs().map(|needs| needs.memory).max().map_or(Ok(()), |memory| {
            let disk = size(needs().map(|needs| needs.disk).sum());
            write!(f, ". This needs {} of memory and up to about {disk} of disk", size(memory))
        })
    }
}
