//! Where captures lead: into the smaller tables.

use std::path::Path;

use super::entries::Entries;
use crate::board::{Color, Piece};
use crate::tablebase::file::TableFile;
use crate::tablebase::group::Group;
use crate::tablebase::index::{Digit, Layout};
use crate::tablebase::material::Material;
use crate::tablebase::value::Value;

/// The table that the capture of one kind of piece leads to.
pub(super) struct Exit {
    /// With the loser of the piece to move. There are none if no attacker is left.
    pub(super) entries: Option<Entries>,
    /// For each digit of the larger table's index, its stride in this one's, or 0 if its last piece is taken.
    pub(super) strides: Vec<usize>,
    pub(super) highest: Value,
}

/// How the pieces of one group are lost.
pub(super) struct Losses {
    /// One for each kind.
    pub(super) exits: Vec<Exit>,
    /// By slot: its place in `exits`, which the king lacks, and for each arrangement the digits of what is left.
    pub(super) slots: Vec<(usize, Vec<[u32; 2]>)>,
}

impl Losses {
    pub(super) fn new(material: Material, layout: &Layout, victims: &Digit, folder: &Path) -> anyhow::Result<Losses> {
        let (mut losses, Digit { side, group, .. }) = (Losses { exits: Vec::new(), slots: Vec::new() }, victims);
        for (slot, &kind) in group.kinds.iter().enumerate() {
            let Some((smaller, first)) = material.without(Piece { color: *side, kind }) else {
                losses.slots.push((usize::MAX, Vec::new()));
                continue;
            };
            if slot == 0 || group.kinds[slot - 1] != kind {
                losses.exits.push(Exit::new(layout, (smaller, first), *side, folder)?);
            }
            let rest = Group::of([&group.kinds[..slot], &group.kinds[slot + 1..]].concat());
            let digits = group.arrangements.iter().map(|points| {
                let left = std::array::from_fn(|i| points.get(i + usize::from(i >= slot)).copied().unwrap_or(0));
                rest.digits(left).unwrap_or_default().map(|digit| digit as u32)
            });
            losses.slots.push((losses.exits.len() - 1, digits.collect()));
        }
        Ok(losses)
    }
}

impl Exit {
    fn new(larger: &Layout, (material, first): (Material, Color), loser: Color, folder: &Path) -> anyhow::Result<Exit> {
        let there = |side: Color| if side == first { Color::Red } else { Color::Black };
        let layout = Layout::of(material);
        let stride = |digit: &Digit| {
            let is_same =
                |other: &&Digit| other.side == there(digit.side) && other.group.kinds[0] == digit.group.kinds[0];
            layout.digits.iter().find(is_same).map_or(0, |other| other.stride as usize)
        };
        let file = (!material.is_dead()).then(|| TableFile::open_in(folder, material)).transpose()?;
        Ok(Exit {
            entries: file.as_ref().map(|file| Entries::load(file, there(loser))).transpose()?,
            strides: larger.digits.iter().map(stride).collect(),
            highest: file.iter().flat_map(TableFile::values).max().unwrap_or(Value::DRAW),
        })
    }
}
