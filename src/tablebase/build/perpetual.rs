//! Perpetual check loses, though retrograde analysis alone calls it a draw.

use rayon::prelude::*;

use super::graph::{Edge, Graph, Node};
use super::retrograde::{CHUNK, Table};
use crate::board::Color;
use crate::tablebase::value::Value;

/// Marks each set of positions that can be held only by checking for ever as lost, and works backwards from it.
pub(super) fn decide(graph: &Graph, table: &mut Table) {
    // Each side is tried in turn until both have been, with nothing found.
    let (mut checker, mut failures) = (Color::Red, 0);
    while failures < 2 {
        let lost = held_only_by_checks(graph, table, checker);
        // Above all else that is known, so that the winner always makes progress by choosing the least value.
        let above = table.highest().max(graph.highest_exit()).0.checked_add(2);
        let Some(value) = above.map(|above| Value(above & !1).max(Value::BY_RULE)) else { return };
        lost.iter().for_each(|&index| table.set(checker, index, value));
        table.converge(graph, value);
        (checker, failures) = (!checker, if lost.is_empty() { failures + 1 } else { 0 });
    }
}

/// The largest set of undecided positions in which `checker` is to move, must check, and can be kept at it by an opponent
/// that does not check for ever itself. It is sorted.
pub(super) fn held_only_by_checks(graph: &Graph, table: &Table, checker: Color) -> Vec<usize> {
    if graph.material.attackers(Color::Black) == 0 {
        return Vec::new();
    }
    let pursuit =
        Pursuit { graph, checker, own: &table.halves[checker as usize], other: &table.halves[!checker as usize] };
    let all = (0..graph.entries).into_par_iter().with_min_len(CHUNK);
    let mut set: Vec<usize> =
        all.filter(|&index| pursuit.own[index] == Value::DRAW && pursuit.must_check(index)).collect();
    loop {
        // From these the opponent reaches a move that is no check, without leaving the set.
        let (mut kept, mut rest) = (Vec::new(), set.clone());
        loop {
            let more: Vec<usize>;
            (more, rest) = rest.into_par_iter().partition(|&index| pursuit.is_held(index, &set, &kept));
            if more.is_empty() {
                break;
            }
            kept.extend(more);
            kept.sort();
        }
        if rest.is_empty() {
            return kept;
        }
        set = kept;
    }
}

struct Pursuit<'a> {
    graph: &'a Graph,
    checker: Color,
    /// With the checker to move, and with its opponent. A side is in check where it is illegal for it to wait.
    own: &'a [Value],
    other: &'a [Value],
}

impl Pursuit<'_> {
    /// Whether only quiet checks do not lose.
    fn must_check(&self, index: usize) -> bool {
        let node = self.graph.node(index);
        let is_no_relief = |edge: Edge| self.other[edge.index()].is_win() || self.own[edge.index()] == Value::ILLEGAL;
        let mut must_check = self.graph.all_moves(&node, self.checker, is_no_relief);
        if must_check {
            self.graph.each_capture(&node, self.checker, |next| must_check &= next.is_win());
        }
        must_check
    }

    /// Whether each check that does not lose has an answer that leads into `set`, or into `kept` if it checks too.
    fn is_held(&self, index: usize, set: &[usize], kept: &[usize]) -> bool {
        let holds = |answer: Edge| {
            let (index, is_check) = (answer.index(), self.other[answer.index()] == Value::ILLEGAL);
            self.own[index] == Value::DRAW && if is_check { kept } else { set }.binary_search(&index).is_ok()
        };
        let has_answer = |node: Node| !self.graph.all_moves(&node, !self.checker, |answer| !holds(answer));
        let node = self.graph.node(index);
        let fails = |check: Edge| self.other[check.index()].is_win() || has_answer(self.graph.follow(&node, check));
        self.graph.all_moves(&node, self.checker, fails)
    }
}
