//! The tree of a best-first search: which node grows next, and how a new leaf's score is backed up.
//!
//! The constants here and in the other files of the module come of SPSA, in games at equal time.

use std::iter::successors;

use crate::board::{Move, Placement};
use crate::nnue::POLICY_SCALE;
use crate::search::score::{INFINITY, delayed, is_decisive, is_loss};

/// First play urgency (FPU): how far below its node's first score an untried move is expected to be, and how much
/// further for a logit gap of 1 and for each move before it.
const URGENCY: Discount = Discount { base: -42, per_gap: 23, per_move: 4 };
/// The same for the least that a node with untried moves is worth.
const HOPE: Discount = Discount { base: 4, per_gap: 27, per_move: 4 };
/// The exploration bonuses of an untried move and of a child, which grow with the fourth root of the node's visits.
const WIDENING: f32 = 32.0;
const DEEPENING: f32 = 6.5;
/// What a child with one visit loses in selection for a logit gap of 1.
const COST_OF_GAP: f32 = 7.0;
/// What a child that ends the game loses for each visit, since it has no more to show.
const COST_OF_END: f32 = 30.0;
/// A node's first score counts for so many sixteenths of a visit against a higher minimax score, and a lower one.
const SMOOTHING: [i32; 2] = [20, 31];
/// The roots that are kept: enough for two moves taken back, and searches off the game's line in between.
const ROOTS: usize = 6;
const MOST_NODES: usize = 1 << 18;

struct Discount {
    base: i32,
    per_gap: i32,
    per_move: i32,
}

impl Discount {
    #[inline(always)]
    fn of(&self, edge: Edge, node: &Node) -> i32 {
        self.base + self.per_gap * i32::from(edge.gap) / POLICY_SCALE + self.per_move * i32::from(node.children)
    }
}

/// A move, with its logit gap.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) mv: Move,
    pub(super) gap: i16,
}

/// Scores are for the node's side to move, and count a mate's distance from the node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    key: u64,
    /// The move that leads here, and where it puts its piece.
    pub(super) edge: Edge,
    pub(super) arrival: Placement,
    /// What it scored as a leaf, and what it scores now.
    pub(super) first_score: i32,
    pub(super) score: i32,
    pub(super) visits: u32,
    /// The newest child and the next older sibling. 0 stands for none, since that node is a root.
    child: u32,
    sibling: u32,
    children: u8,
    /// The range of `Tree::edges` that is left to try, with the likeliest first. A leaf has none.
    untried: Option<(u32, u32)>,
    /// Whether its score is final.
    pub(super) is_solved: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn leaf(key: u64, edge: Edge, arrival: Placement, score: i32) -> Node {
        let (first_score, is_solved) = (score, is_decisive(score));
        Node {
            key,
            edge,
            arrival,
            first_score,
            score,
            visits: 1,
            child: 0,
            sibling: 0,
            children: 0,
            untried: None,
            is_solved,
        }
    }

    pub(super) fn is_leaf(&self) -> bool {
        self.untried.is_none()
    }

    pub(super) fn has_children(&self) -> bool {
        self.children > 0
    }

    pub(super) fn solve(&mut self, score: i32) {
        (self.score, self.is_solved) = (score, true);
    }
}

/// All that a game's searches have found, so that each starts with what the last one knew.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The newest is first.
    roots: Vec<usize>,
}

impl Tree {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.roots.clear();
    }

    /// The node for a search of the position with this key: a recent root, a child of one, or else a new leaf.
    pub(super) fn root(&mut self, key: u64, eval: i32) -> usize {
        if self.nodes.len() > MOST_NODES {
            self.clear();
        }
        let mut near = self.roots.iter().flat_map(|&root| std::iter::once(root).chain(self.children(root)));
        let found = near.find(|&index| self.nodes[index].key == key && !self.nodes[index].is_solved);
        drop(near);
        let root = found.unwrap_or(self.nodes.len());
        if found.is_none() {
            self.nodes.push(Node::leaf(key, Edge { mv: Move::NONE, gap: 0 }, Placement::NONE, eval));
        }
        self.roots.truncate(ROOTS - 1);
        self.roots.insert(0, root);
        root
    }

    #[inline(always)]
    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let linked = |link: u32| (link != 0).then_some(link as usize);
        successors(linked(self.nodes[index].child), move |&child| linked(self.nodes[child].sibling))
    }

    /// The score of the best move that has been tried.
    #[inline(always)]
    pub(super) fn minimax(&self, index: usize) -> i32 {
        self.children(index).map(|child| -self.nodes[child].score).fold(-INFINITY, i32::max)
    }

    /// Gives a leaf the moves that `list` adds.
    #[inline(always)]
    pub(super) fn expand(&mut self, index: usize, list: impl FnOnce(&mut Vec<Edge>)) {
        let first = self.edges.len();
        list(&mut self.edges);
        self.leave_untried(index, (first as u32, self.edges.len() as u32));
    }

    #[inline(always)]
    fn leave_untried(&mut self, index: usize, (first, end): (u32, u32)) {
        let edges = &mut self.edges[first as usize..end as usize];
        // A plain loop, since `Iterator::min` is compiled to a call with branches.
        let mut least = i32::MAX;
        for (place, edge) in edges.iter().enumerate() {
            least = least.min(i32::from(edge.gap) << 8 | place as i32);
        }
        if !edges.is_empty() {
            edges.swap(0, usize::from(least as u8));
        }
        self.nodes[index].untried = Some((first, end));
    }

    #[inline(always)]
    fn next_edge(&self, node: &Node) -> Option<Edge> {
        node.untried.filter(|(first, end)| first < end).map(|(first, _)| self.edges[first as usize])
    }

    /// The likeliest untried move, which then counts as tried.
    #[inline(always)]
    pub(super) fn take_edge(&mut self, index: usize) -> Option<Edge> {
        let (edge, (first, end)) = (self.next_edge(&self.nodes[index])?, self.nodes[index].untried?);
        self.leave_untried(index, (first + 1, end));
        Some(edge)
    }

    #[inline(always)]
    pub(super) fn add_child(&mut self, index: usize, leaf: Node) -> usize {
        let child = self.nodes.len();
        let parent = &mut self.nodes[index];
        parent.children += 1;
        let sibling = std::mem::replace(&mut parent.child, child as u32);
        self.nodes.push(Node { sibling, ..leaf });
        child
    }

    /// The child to go down to, or `None` if the node should rather try another move.
    #[inline(always)]
    pub(super) fn select(&self, index: usize, is_root: bool) -> Option<usize> {
        let node = &self.nodes[index];
        if node.is_solved || !node.has_children() {
            return None;
        }
        let growth = (node.visits as f32).sqrt().sqrt();
        let deepening = if is_root { 0.0 } else { DEEPENING * growth };
        let (mut chosen, mut highest, mut minimax) = (0, f32::MIN, -INFINITY);
        for index in self.children(index) {
            let Node { edge, score, visits, is_solved, .. } = self.nodes[index];
            let bonus = (deepening - COST_OF_GAP / POLICY_SCALE as f32 * f32::from(edge.gap)) / (visits as f32).sqrt();
            let priority = bonus - score as f32 - COST_OF_END * (visits * u32::from(is_solved)) as f32;
            chosen = std::hint::select_unpredictable(priority > highest, index, chosen);
            highest = highest.max(priority);
            minimax = minimax.max(-score);
        }
        let is_urgent = |edge: Edge| {
            let expected = node.first_score + (minimax - node.first_score).max(0) / 2 - URGENCY.of(edge, node);
            is_loss(minimax) || expected as f32 + WIDENING * growth > highest
        };
        (!self.next_edge(node).is_some_and(is_urgent)).then_some(chosen)
    }

    /// Counts a visit, and scores the node by its children.
    #[inline(always)]
    pub(super) fn back_up(&mut self, index: usize) {
        let node = &self.nodes[index];
        let hope = self.next_edge(node).map_or(-INFINITY, |edge| node.first_score - HOPE.of(edge, node));
        let score = self.minimax(index).max(hope);
        let node = &mut self.nodes[index];
        node.visits += 1;
        if node.is_solved {
            return;
        }
        if is_decisive(score) {
            return node.solve(delayed(score, 1));
        }
        let weight = SMOOTHING[usize::from(score <= node.first_score)];
        node.score = score + (node.first_score - score) * weight / (weight + 16 * node.visits as i32);
    }
}
