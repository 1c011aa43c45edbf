//! Checking that every entry of a table follows from its moves.

use std::path::Path;

use anyhow::bail;
use rayon::prelude::*;

use super::entries::Entries;
use super::graph::Graph;
use super::perpetual::held_only_by_checks;
use super::retrograde::{CHUNK, Table};
use crate::board::Color;
use crate::tablebase::file::TableFile;
use crate::tablebase::material::Material;
use crate::tablebase::value::Value;

/// The tables that a capture leads to must be in `folder`.
pub(crate) fn verify(material: Material, folder: &Path) -> anyhow::Result<()> {
    let (file, graph) = (&TableFile::open_in(folder, material)?, Graph::new(material, folder)?);
    let table = Table::of(&graph, [Entries::load(file, Color::Red)?, Entries::load(file, Color::Black)?]);
    for mover in Color::BOTH {
        let all = (0..graph.entries).into_par_iter().with_min_len(CHUNK);
        let wrong = all.find_first(|&index| !follows(&graph, &table, mover, index));
        if let Some(index) = wrong.or_else(|| held_only_by_checks(&graph, &table, mover).first().copied()) {
            bail!("{}: entry {index} with {mover} to move does not follow from its moves", file.path.display());
        }
    }
    Ok(())
}

fn follows(graph: &Graph, table: &Table, mover: Color, index: usize) -> bool {
    let (own, other) = (&table.halves[mover as usize][..], &table.halves[!mover as usize][..]);
    let value = own[index];
    if value == Value::ILLEGAL {
        return true;
    }
    let (node, mut best, mut can_check_on) = (graph.node(index), Value::MATED.rank(), false);
    let is_lost_by_rule = value.is_loss() && value >= Value::BY_RULE;
    graph.all_moves(&node, mover, |edge| {
        // Going round by perpetual check is the one way to lose without coming nearer to the end.
        if is_lost_by_rule && other[edge.index()] == value.before() && own[edge.index()] == Value::ILLEGAL {
            can_check_on = true;
        } else {
            best = best.max(other[edge.index()].before().rank());
        }
        true
    });
    graph.each_capture(&node, mover, |next| best = best.max(next.before().rank()));
    if can_check_on { best <= value.rank() } else { best == value.rank() }
}
