//! Making a table by retrograde analysis, and checking one.

mod entries;
mod exits;
mod geometry;
mod graph;
mod perpetual;
mod retrograde;
mod steps;
mod verify;

use std::path::Path;

pub(crate) use verify::verify;

use super::index::Layout;
use super::material::Material;
use super::value::Value;
use super::write::write;
use graph::Graph;
use retrograde::Table;

/// What a table takes to build.
pub(crate) struct Needs {
    /// For each side to move.
    pub(crate) entries: u64,
    /// In bytes.
    pub(crate) memory: u64,
    /// A guess that is seldom too low.
    pub(crate) disk: u64,
}

impl Needs {
    pub(crate) fn of(material: Material) -> Needs {
        let Layout { entries, digits } = Layout::of(material);
        let halves = material.beneath().map(|smaller| Layout::of(smaller).entries).chain([entries; 2]);
        let steps = digits.iter().map(|digit| steps::bytes(&digit.group));
        let disk = entries / 2 + 1_000;
        let memory = halves.map(|half| half.saturating_mul(2)).chain(steps).fold(disk, u64::saturating_add);
        Needs { entries, memory, disk }
    }
}

pub(crate) const STAGES: u64 = 4;

/// A table's file. Those that a capture leads to must be in `folder`. `advance` is told of the end of each of `STAGES`.
pub(crate) fn build(material: Material, folder: &Path, advance: &dyn Fn()) -> anyhow::Result<Vec<u8>> {
    let graph = Graph::new(material, folder)?;
    let mut table = Table::new(&graph)?;
    advance();
    table.start(&graph);
    advance();
    table.converge(&graph, Value::MATED);
    advance();
    perpetual::decide(&graph, &mut table);
    drop(graph);
    let mut bytes = Vec::new();
    write(material, table.halves.each_ref().map(|half| &half[..]), &mut bytes)?;
    advance();
    Ok(bytes)
}
