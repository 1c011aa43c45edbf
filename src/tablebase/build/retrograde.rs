//! Retrograde analysis: from the mates backwards, one ply at a time.
//!
//! Whoever can move into a loss wins. A position that can move into a win is looked at again, and loses if all its
//! moves now do. Each pass reads one side to move and writes the other, and a race can only write the same value twice.

use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use rayon::prelude::*;

use super::entries::Entries;
use super::graph::{Graph, Node};
use crate::board::Color;
use crate::tablebase::value::Value;

/// The entries that a thread takes at a time.
pub(super) const CHUNK: usize = 1 << 13;

pub(super) struct Table {
    /// By the side to move.
    pub(super) halves: [Entries; 2],
    seen: [Seen; 2],
}

/// Which values have been written, so that no pass looks for another.
struct Seen(Vec<AtomicBool>);

impl Seen {
    fn note(&self, value: Value) {
        if !self.has(value) {
            self.0[usize::from(value.0)].store(true, Relaxed);
        }
    }

    fn has(&self, value: Value) -> bool {
        self.0[usize::from(value.0)].load(Relaxed)
    }
}

impl Table {
    /// Every legal position is undecided.
    pub(super) fn new(graph: &Graph) -> anyhow::Result<Table> {
        Ok(Table::of(graph, [Entries::new(graph.entries as u64)?, Entries::new(graph.entries as u64)?]))
    }

    /// Marks the entries that are illegal.
    pub(super) fn of(graph: &Graph, [mut red, mut black]: [Entries; 2]) -> Table {
        let chunks = red.par_chunks_mut(CHUNK).zip(black.par_chunks_mut(CHUNK));
        chunks.enumerate().for_each(|(number, (red, black))| {
            for (index, (red, black)) in (number * CHUNK..).zip(red.iter_mut().zip(black)) {
                let [is_red_legal, is_black_legal] = graph.legality(&graph.node(index));
                *red = if is_red_legal { *red } else { Value::ILLEGAL };
                *black = if is_black_legal { *black } else { Value::ILLEGAL };
            }
        });
        let seen = [(); 2].map(|()| Seen((0..=u16::MAX).map(|_| AtomicBool::new(false)).collect()));
        Table { halves: [red, black], seen }
    }

    fn split(&mut self, mover: Color) -> (&mut Entries, &[Value], &Seen) {
        let [red, black] = &mut self.halves;
        let (own, other) = if mover == Color::Red { (red, black) } else { (black, red) };
        (own, other, &self.seen[mover as usize])
    }

    pub(super) fn set(&mut self, mover: Color, index: usize, value: Value) {
        self.halves[mover as usize][index] = value;
        self.seen[mover as usize].note(value);
    }

    pub(super) fn highest(&self) -> Value {
        let is_seen = |&value: &Value| self.seen.iter().any(|seen| seen.has(value));
        (0..=u16::MAX).map(Value).rfind(is_seen).unwrap_or(Value::DRAW)
    }

    /// Enters the mates, and what captures decide. A quiet move may yet shorten a win by a capture.
    pub(super) fn start(&mut self, graph: &Graph) {
        for mover in Color::BOTH {
            let (own, other, seen) = self.split(mover);
            own.par_chunks_mut(CHUNK).enumerate().for_each(|(number, chunk)| {
                for (index, value) in (number * CHUNK..).zip(chunk).filter(|(_, value)| **value == Value::DRAW) {
                    let (node, mut win) = (graph.node(index), None::<Value>);
                    graph.each_capture(&node, mover, |next| {
                        if next.is_loss() && win.is_none_or(|win| next < win) {
                            win = Some(next.before());
                        }
                    });
                    if let Some(found) = win.or_else(|| loss(graph, &node, mover, other, Value::ILLEGAL)) {
                        *value = found;
                        seen.note(found);
                    }
                }
            });
        }
    }

    /// Works backwards from each value in turn, starting at `first`, until nothing changes.
    pub(super) fn converge(&mut self, graph: &Graph, first: Value) {
        for value in (first.0..u16::MAX).map(Value) {
            for mover in Color::BOTH {
                if self.seen[!mover as usize].has(value) {
                    self.unmove(graph, mover, value);
                }
            }
        }
    }

    /// Decides what it can of the positions from which `mover` can reach one of this value.
    fn unmove(&mut self, graph: &Graph, mover: Color, value: Value) {
        let (own, other, seen) = self.split(mover);
        let own: &[AtomicU16] = own.shared();
        let enter = |entry: &AtomicU16, found: Value| {
            entry.store(found.0, Relaxed);
            seen.note(found);
        };
        other.par_chunks(CHUNK).enumerate().for_each(|(number, chunk)| {
            each_place_of(chunk, value, |place| {
                let node = graph.node(number * CHUNK + place);
                graph.each_unmove(&node, mover, |edge| {
                    let entry = &own[edge.index()];
                    let old = entry.load(Relaxed);
                    if value.is_win() {
                        if old == Value::DRAW.0
                            && let Some(found) = loss(graph, &graph.follow(&node, edge), mover, other, value)
                        {
                            enter(entry, found);
                        }
                    // Undecided wraps round to the slowest win.
                    } else if old.wrapping_sub(1) > value.0 {
                        enter(entry, value.before());
                    }
                });
            });
        });
    }
}

/// The loss, if every move leads to a win for the opponent. Of the quiet ones, only wins up to `settled` are final.
#[inline(always)]
fn loss(graph: &Graph, node: &Node, mover: Color, other: &[Value], settled: Value) -> Option<Value> {
    let is_lost = graph.all_moves(node, mover, |edge| other[edge.index()].is_win() & (other[edge.index()] <= settled));
    let mut slowest = is_lost.then_some(settled);
    if is_lost {
        graph.each_capture(node, mover, |next| slowest = slowest.filter(|_| next.is_win()).map(|old| old.max(next)));
    }
    slowest.map(Value::before)
}

#[inline(always)]
fn each_place_of(chunk: &[Value], value: Value, mut visit: impl FnMut(usize)) {
    for (number, run) in chunk.chunks(32).enumerate() {
        // With no early exit, this is a few vector instructions.
        if run.iter().fold(false, |is_found, entry| is_found | (entry.0 == value.0)) {
            (0..run.len()).filter(|&place| run[place] == value).for_each(|place| visit(32 * number + place));
        }
    }
}
