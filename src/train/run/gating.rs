//! The matches by which a run measures its network, and when it plays them.
//!
//! Work is counted in nodes and not by the clock, so that a run that is paused or starved keeps its proportions.

use std::sync::Arc;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::checkpoint::Progress;
use crate::nnue::Network;
use crate::runs::map_in_order;
use crate::runs::stats::Pentanomial;
use crate::train::duel::Duel;
use crate::train::starts::Opening;

const NODES: u64 = 1_000;
/// The matches get this share of the work since the last ones.
const SHARE: f64 = 0.09;
/// They come each time that the work has grown by a third, within these bounds. So they grow longer as gains grow smaller.
const SHORTEST_INTERVAL: u64 = 400_000_000;
const LONGEST_INTERVAL: u64 = 6_000_000_000;
/// Fitting a sample takes longer than searching this many nodes.
pub(super) const WORK_OF_A_SAMPLE: u64 = 4;

pub(super) fn is_due(progress: &Progress) -> bool {
    progress.unmeasured_work >= (progress.work / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL)
}

/// The nodes that the matches may take.
pub(super) fn budget(progress: &Progress) -> u64 {
    (progress.unmeasured_work as f64 * SHARE) as u64
}

/// Plays pairs of games until `budget` nodes are spent. The result is the first network's.
pub(super) fn play(
    networks: [&Arc<Network>; 2],
    openings: &Arc<[Opening]>,
    (budget, threads): (u64, usize),
    seed: u64,
) -> anyhow::Result<Pentanomial> {
    let duels = (0..threads).map(|_| Duel::new(networks, NODES)).collect::<Result<_, _>>()?;
    let openings = Arc::clone(openings);
    let play_pair = move |duel: &mut Duel, number: u64| {
        let lead = duel.play_pair(&openings, &mut Xoshiro256PlusPlus::seed_from_u64(seed ^ number), |_| {});
        (lead, std::mem::take(&mut duel.nodes))
    };
    let (mut pairs, mut spent) = (Pentanomial::default(), 0);
    for pair in map_in_order(duels, 0.., play_pair)? {
        let (lead, nodes) = pair?;
        pairs.0[(2 + lead) as usize] += 1;
        spent += nodes.max(1);
        if spent >= budget {
            break;
        }
    }
    Ok(pairs)
}
