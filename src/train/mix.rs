//! What kinds of games self-play plays, and how many of each.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use rand::seq::IndexedRandom;

/// A game with fewer nodes is shallow. Its search is best-first, and follows the policy too closely to teach it.
const LEAST_TEACHING_NODES: u64 = 100;

#[derive(Clone)]
pub(crate) struct Mix {
    pub(crate) nodes: NodeMix,
    /// The share of games that start with little or uneven material.
    pub(crate) endings: f64,
    /// The share of the other games that are left unfinished once their middlegame is over.
    pub(super) unfinished: f64,
    /// The share of them that are left unfinished once a side is far ahead.
    pub(super) kept_even: f64,
    /// Whether a move that turns out to be a blunder is taken back, and searched again for longer.
    pub(super) takes_back: bool,
    /// The share of moves at which a position from the search's tree is scored too.
    pub(super) tree_positions: f64,
}

impl Mix {
    /// That of `train run`.
    pub(crate) fn recipe() -> Mix {
        Mix {
            nodes: NodeMix(vec![(55, 88), (105, 9), (300, 3)]),
            endings: 0.08,
            unfinished: 0.78,
            kept_even: 0.88,
            takes_back: true,
            tree_positions: 0.2,
        }
    }

    /// Whole games at one number of nodes.
    pub(crate) fn plain(nodes: u64, endings: f64) -> Mix {
        let nodes = NodeMix(vec![(nodes, 1)]);
        Mix { nodes, endings, unfinished: 0.0, kept_even: 0.0, takes_back: false, tree_positions: 0.0 }
    }

    pub(crate) fn with_nodes(self, nodes: NodeMix) -> Mix {
        Mix { nodes, ..self }
    }
}

/// Soft limits on the nodes for a move, each with its weight among the games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NodeMix(Vec<(u64, u16)>);

impl NodeMix {
    pub(super) fn most(&self) -> u64 {
        self.0.iter().map(|&(nodes, _)| nodes).max().unwrap_or(1)
    }

    pub(super) fn mean(&self) -> f64 {
        let weights: f64 = self.0.iter().map(|&(_, weight)| f64::from(weight)).sum();
        self.0.iter().map(|&(nodes, weight)| nodes as f64 * f64::from(weight)).sum::<f64>() / weights
    }

    /// The nodes for a game, and whether that makes it a shallow one. The deepest games of a mix never are.
    pub(super) fn choose(&self, rng: &mut impl Rng) -> (u64, bool) {
        if let [(nodes, _)] = self.0[..] {
            return (nodes, false);
        }
        let nodes = self.0.choose_weighted(rng, |&(_, weight)| u64::from(weight)).map_or(1, |&(nodes, _)| nodes);
        (nodes, nodes < LEAST_TEACHING_NODES.min(self.most()))
    }
}

impl FromStr for NodeMix {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<NodeMix, Self::Err> {
        let part = |part: &str| {
            let (nodes, weight) = part.split_once(':').unwrap_or((part, "1"));
            Some((nodes.trim().parse().ok()?, weight.trim().parse().ok()?))
                .filter(|&(nodes, weight)| nodes > 0 && weight > 0)
        };
        let parts = text.split(',').map(part).collect::<Option<_>>();
        parts
            .map(NodeMix)
            .ok_or("expected nodes, such as 100, or nodes with weights from 1 to 65535, such as 30:9,400:1")
    }
}

impl fmt::Display for NodeMix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[..] {
            [(nodes, 1)] => write!(f, "{nodes}"),
            _ => {
                f.write_str(&Vec::from_iter(self.0.iter().map(|(nodes, weight)| format!("{nodes}:{weight}"))).join(","))
            }
        }
    }
}
