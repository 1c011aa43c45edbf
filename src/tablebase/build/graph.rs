//! The positions of one material and the moves between them, by index alone.

use std::path::Path;

use super::exits::Losses;
use super::geometry::{Bitboard, bit};
use super::steps::{Part, Spot, Step};
use crate::board::{Color, PieceKind};
use crate::tablebase::group::Point;
use crate::tablebase::index::Layout;
use crate::tablebase::material::Material;
use crate::tablebase::value::Value;

/// Each side has a king and up to four kinds of attacker.
const MOST_PARTS: usize = 10;
/// The points of the first file.
const FILE: Bitboard = ((1 << 90) - 1) / 511;

pub(super) struct Graph {
    pub(super) material: Material,
    pub(super) entries: usize,
    parts: Vec<Part>,
    losses: Vec<Losses>,
    /// By side: its places in `parts`, with the king's first.
    armies: [Vec<usize>; 2],
}

/// The pieces of a position, whichever side is to move.
#[derive(Clone, Copy)]
pub(super) struct Node {
    digits: [u32; MOST_PARTS],
    /// Its own index and its mirror image's, of which the lesser is stored.
    indices: [usize; 2],
    occupied: Bitboard,
}

/// A quiet move or unmove.
#[derive(Clone, Copy)]
pub(super) struct Edge<'a> {
    place: usize,
    step: &'a Step,
    indices: [usize; 2],
}

impl Edge<'_> {
    /// That of the position at its other end.
    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        self.indices[0].min(self.indices[1])
    }
}

impl Graph {
    pub(super) fn new(material: Material, folder: &Path) -> anyhow::Result<Graph> {
        let layout = Layout::of(material);
        let parts = Vec::from_iter(layout.digits.iter().map(Part::new));
        let losses: anyhow::Result<_> =
            layout.digits.iter().map(|digit| Losses::new(material, &layout, digit, folder)).collect();
        let armies = Color::BOTH.map(|side| {
            let mut places = Vec::from_iter((0..parts.len()).filter(|&place| parts[place].side == side));
            places.sort_by_key(|&place| parts[place].kinds[0] != PieceKind::King);
            places
        });
        Ok(Graph { material, entries: layout.entries.try_into()?, parts, losses: losses?, armies })
    }

    /// The highest value in any table that a capture leads to.
    pub(super) fn highest_exit(&self) -> Value {
        self.losses.iter().flat_map(|losses| &losses.exits).map(|exit| exit.highest).max().unwrap_or(Value::DRAW)
    }

    #[inline(always)]
    pub(super) fn node(&self, index: usize) -> Node {
        let (mut node, mut rest) = (Node { digits: [0; MOST_PARTS], indices: [index, 0], occupied: 0 }, index);
        for (part, digit) in self.parts.iter().zip(&mut node.digits) {
            let spot = &part.spots[rest / part.stride];
            (*digit, rest) = (spot.digits[0] as u32, rest % part.stride);
            node.indices[1] += spot.digits[1] * part.stride;
            node.occupied |= spot.occupied;
        }
        node
    }

    #[inline(always)]
    fn spot(&self, node: &Node, place: usize) -> &Spot {
        &self.parts[place].spots[node.digits[place] as usize]
    }

    #[inline(always)]
    fn king(&self, node: &Node, side: Color) -> Point {
        self.spot(node, self.armies[side as usize][0]).points[0]
    }

    /// For each side to move, whether the entry is a legal position and is the one of two mirror images that is used.
    #[inline(always)]
    pub(super) fn legality(&self, node: &Node) -> [bool; 2] {
        let kings = Color::BOTH.map(|side| self.king(node, side));
        let is_sound = node.indices[0] <= node.indices[1]
            && node.occupied.count_ones() == self.material.pieces()
            && !face(kings, node.occupied);
        Color::BOTH.map(|mover| is_sound && !self.attacks(node, mover, kings[!mover as usize], node.occupied, None))
    }

    /// Whether a side's attackers, but for one that has been taken, attack a point.
    #[inline(always)]
    fn attacks(&self, node: &Node, side: Color, target: Point, occupied: Bitboard, taken: Option<Point>) -> bool {
        self.armies[side as usize][1..].iter().any(|&place| {
            let mut pieces = self.parts[place].paths.iter().zip(self.spot(node, place).points);
            pieces.any(|(paths, from)| paths.attacks(from, target, occupied) && Some(from) != taken)
        })
    }

    /// Shows `visit` each quiet move of a side, legal or not, for as long as it returns true.
    #[inline(always)]
    pub(super) fn all_moves<'a>(&'a self, node: &Node, side: Color, visit: impl FnMut(Edge<'a>) -> bool) -> bool {
        self.all_edges(node, side, |spot| &spot.moves, visit)
    }

    /// The same for each quiet move that the side may just have made.
    #[inline(always)]
    pub(super) fn each_unmove<'a>(&'a self, node: &Node, side: Color, mut visit: impl FnMut(Edge<'a>)) {
        self.all_edges(
            node,
            side,
            |spot| &spot.unmoves,
            #[inline(always)]
            |edge| {
                visit(edge);
                true
            },
        );
    }

    #[inline(always)]
    fn all_edges<'a>(
        &'a self,
        node: &Node,
        side: Color,
        steps: impl Fn(&'a Spot) -> &'a [Step],
        mut visit: impl FnMut(Edge<'a>) -> bool,
    ) -> bool {
        for &place in &self.armies[side as usize] {
            let (spot, stride) = (self.spot(node, place), self.parts[place].stride);
            let rest = [0, 1].map(|image| node.indices[image] - spot.digits[image] * stride);
            for step in steps(spot) {
                let indices = [0, 1].map(|image| rest[image] + step.digits[image] as usize * stride);
                if step.clear & node.occupied == 0 && !visit(Edge { place, step, indices }) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn follow(&self, node: &Node, Edge { place, step, indices }: Edge) -> Node {
        let mut next = Node { indices, ..*node };
        next.digits[place] = step.digits[0];
        next.occupied ^= self.spot(node, place).occupied ^ self.spot(&next, place).occupied;
        next
    }

    /// Shows `visit` the value, for the opponent, of the position after each legal capture.
    #[inline(always)]
    pub(super) fn each_capture(&self, node: &Node, side: Color, mut visit: impl FnMut(Value)) {
        let enemies =
            self.armies[!side as usize].iter().fold(0, |board, &place| board | self.spot(node, place).occupied);
        let prey = enemies & !bit(self.king(node, !side));
        for &place in &self.armies[side as usize] {
            let spot = self.spot(node, place);
            if spot.reach & prey != 0 {
                let steps = spot.moves.iter().filter(|step| prey & bit(step.to) != 0);
                steps.filter_map(|step| self.capture(node, place, step)).for_each(&mut visit);
            }
        }
    }

    fn capture(&self, node: &Node, place: usize, step: &Step) -> Option<Value> {
        let (part, slot) = (&self.parts[place], usize::from(step.slot));
        let (side, from) = (part.side, self.spot(node, place).points[slot]);
        let occupied = node.occupied ^ bit(from);
        let kings = Color::BOTH.map(|side| self.king(node, side)).map(|king| if king == from { step.to } else { king });
        if !part.paths[slot].attacks(from, step.to, node.occupied)
            || face(kings, occupied)
            || self.attacks(node, !side, kings[side as usize], occupied, Some(step.to))
        {
            return None;
        }
        let &victims =
            self.armies[!side as usize].iter().find(|&&it| self.spot(node, it).occupied & bit(step.to) != 0)?;
        let victim = self.spot(node, victims).points.iter().position(|&at| at == step.to)?;
        let (exit, rests) = &self.losses[victims].slots[victim];
        let exit = &self.losses[victims].exits[*exit];
        let mut indices = [0; 2];
        for (other, stride) in exit.strides.iter().enumerate() {
            let digits = match other {
                _ if other == place => step.digits.map(|digit| digit as usize),
                _ if other == victims => rests[node.digits[other] as usize].map(|digit| digit as usize),
                _ => self.spot(node, other).digits,
            };
            indices = [0, 1].map(|image| indices[image] + digits[image] * stride);
        }
        Some(exit.entries.as_ref().map_or(Value::DRAW, |entries| entries[indices[0].min(indices[1])]))
    }
}

/// Whether nothing stands between the kings.
#[inline(always)]
fn face([red, black]: [Point; 2], occupied: Bitboard) -> bool {
    (black - red) % 9 == 0 && occupied & (FILE << (red + 9)) & (bit(black) - 1) == 0
}
