//! Giving a network another width, and hidden layers, so that it keeps what it has learnt and can learn more.

use std::cmp::Reverse;

use bytemuck::Zeroable;
use rand::{Rng, RngExt};

use crate::nnue::shape::{BUCKETS, Block, L1, L1Weights, LANES, Tail};
use crate::nnue::{HiddenLayers, INPUT_ROWS, INPUTS, MIRRORED_INPUTS, Network, SITUATIONS};

/// A new neuron's bias and the spread of its weights, quantised: it is active about half the time.
const NEW_BIAS: i16 = 50;
const NEW_SPREAD: i16 = 18;

/// A network of `blocks` blocks with hidden layers. All that is new starts with no effect on the score. A narrower one
/// keeps the neurons with the largest outgoing weights.
pub(super) fn reshaped(old: &Network, blocks: usize, rng: &mut impl Rng) -> Network {
    let mut kept: Vec<usize> = (0..old.width()).filter(|&neuron| influence(old, neuron) > 0).collect();
    if kept.len() > blocks * LANES {
        kept.sort_by_key(|&neuron| Reverse(influence(old, neuron)));
    }
    let mut new = Network {
        biases: bytemuck::zeroed_vec(blocks),
        inputs: bytemuck::zeroed_vec(INPUT_ROWS * blocks),
        skip: vec![Block::ZERO; 2 * BUCKETS * blocks],
        hidden: None,
        policy: old.policy.clone(),
        ..*old
    };
    let mut hidden = match &old.hidden {
        Some(hidden) => {
            HiddenLayers { l1: bytemuck::zeroed_vec(BUCKETS * blocks * LANES / 2), tails: hidden.tails.clone() }
        }
        None => new_hidden_layers(blocks, rng),
    };
    kept.truncate(blocks * LANES);
    for (neuron, &source) in kept.iter().enumerate() {
        copy_neuron(old, source, &mut new, neuron);
        let Some(old_hidden) = &old.hidden else { continue };
        for (to, from) in hidden.l1.chunks_mut(blocks * LANES / 2).zip(old_hidden.l1.chunks(old.width() / 2)) {
            for (to, from) in to[neuron / 2].0.iter_mut().zip(from[source / 2].0) {
                to[neuron % 2 * 2..][..2].copy_from_slice(&from[source % 2 * 2..][..2]);
            }
        }
    }
    if kept.len() < blocks * LANES {
        let mut lopsided = least_symmetric(&new, kept.len()).into_iter();
        for neuron in kept.len()..blocks * LANES {
            match lopsided.next() {
                Some(source) => mirror_neuron(&mut new, source, neuron),
                None => randomise_neuron(&mut new, neuron, rng),
            }
        }
    }
    Network { hidden: Some(hidden), ..new }
}

fn weight(network: &Network, input: usize, neuron: usize) -> i16 {
    network.inputs[input * network.blocks() + neuron / LANES].0[neuron % LANES]
}

/// Up to half of the first `count` neurons: those whose mirror images are furthest from any of them. Most neurons end up
/// symmetric, and one that watches a flank needs a twin for the other, which training seldom finds by itself.
fn least_symmetric(network: &Network, count: usize) -> Vec<usize> {
    let unthreatened = || (0..INPUTS).filter(|input| input % (2 * SITUATIONS) < 2);
    let neurons: Vec<Vec<i16>> =
        (0..count).map(|neuron| unthreatened().map(|input| weight(network, input, neuron)).collect()).collect();
    let distance = |neuron: usize| {
        let image: Vec<i16> =
            unthreatened().map(|input| weight(network, usize::from(MIRRORED_INPUTS[input]), neuron)).collect();
        let to = |other: &Vec<i16>| image.iter().zip(other).map(|(&a, &b)| u64::from(a.abs_diff(b)).pow(2)).sum();
        neurons.iter().map(to).min().unwrap_or(0)
    };
    let mut ranked: Vec<(Reverse<u64>, usize)> = (0..count).map(|neuron| (Reverse(distance(neuron)), neuron)).collect();
    ranked.sort_unstable();
    ranked.iter().take(count / 2).filter(|(distance, _)| distance.0 > 0).map(|&(_, neuron)| neuron).collect()
}

fn mirror_neuron(network: &mut Network, source: usize, neuron: usize) {
    let blocks = network.blocks();
    network.biases[neuron / LANES].0[neuron % LANES] = network.biases[source / LANES].0[source % LANES];
    for (input, &image) in MIRRORED_INPUTS.iter().enumerate() {
        network.inputs[input * blocks + neuron / LANES].0[neuron % LANES] = weight(network, usize::from(image), source);
    }
}

/// The size of a neuron's outgoing weights.
fn influence(network: &Network, neuron: usize) -> u32 {
    let skip = network.skip.chunks(network.blocks()).map(|row| row[neuron / LANES].0[neuron % LANES]);
    let buckets = network.hidden.iter().flat_map(|hidden| hidden.l1.chunks(network.width() / 2));
    let l1 = buckets
        .flat_map(|entries| entries[neuron / 2].0)
        .flat_map(|bytes| [0, 1].map(|side| bytes[neuron % 2 * 2 + side]));
    skip.chain(l1.map(i16::from)).map(|weight| u32::from(weight.unsigned_abs())).sum()
}

/// A neuron with two sums gets their mean. Training leaves the two all but equal.
fn copy_neuron(old: &Network, source: usize, new: &mut Network, neuron: usize) {
    let (old_blocks, blocks) = (old.blocks(), new.blocks());
    let (old_rows, sums) = (old.inputs.chunks(old.columns()).chain([&old.biases[..]]), old.columns() / old_blocks);
    for (to, from) in new.inputs.chunks_mut(blocks).chain([&mut new.biases[..]]).zip(old_rows) {
        let [one, other] = [0, sums - 1].map(|sum| f32::from(from[source / LANES * sums + sum].0[source % LANES]));
        to[neuron / LANES].0[neuron % LANES] = one.midpoint(other).round_ties_even() as i16;
    }
    for (to, from) in new.skip.chunks_mut(blocks).zip(old.skip.chunks(old_blocks)) {
        to[neuron / LANES].0[neuron % LANES] = from[source / LANES].0[source % LANES];
    }
}

/// A placement gets the same weight in all its situations.
fn randomise_neuron(network: &mut Network, neuron: usize, rng: &mut impl Rng) {
    let blocks = network.blocks();
    network.biases[neuron / LANES].0[neuron % LANES] = NEW_BIAS;
    for placement in network.inputs[..INPUTS * blocks].chunks_mut(2 * SITUATIONS * blocks) {
        let by_side = [(); 2].map(|()| rng.random_range(-NEW_SPREAD..=NEW_SPREAD));
        for (input, row) in placement.chunks_mut(blocks).enumerate() {
            row[neuron / LANES].0[neuron % LANES] = by_side[input % 2];
        }
    }
}

/// Random, and the same in every bucket. The output weights are zero.
fn new_hidden_layers(blocks: usize, rng: &mut impl Rng) -> HiddenLayers {
    let entry = |_| L1Weights(std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-12..=12))));
    let l1 = (0..blocks * LANES / 2).map(entry).collect::<Vec<_>>().repeat(BUCKETS);
    let l2_weights = std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-0.4..0.4)));
    let tail = Tail { l1_biases: [0.3; L1], l2_weights, l2_biases: [0.3; _], ..Tail::zeroed() };
    HiddenLayers { l1, tails: Box::new([tail; BUCKETS]) }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn new_neurons_mirror_old_ones_and_none_is_mirrored_twice() {
        let (old, mut rng) = (Network::embedded(), rand_xoshiro::SplitMix64::seed_from_u64(1));
        let once = reshaped(&old, old.blocks() + 1, &mut rng);
        let is_image = |one: usize, other: usize| {
            let mut inputs = MIRRORED_INPUTS.iter().enumerate();
            inputs.all(|(input, &image)| weight(&once, input, one) == weight(&once, usize::from(image), other))
        };
        let next = least_symmetric(&once, once.width());
        for neuron in old.width()..once.width() {
            let source = (0..old.width()).find(|&source| is_image(neuron, source)).unwrap();
            assert!(!is_image(source, source) && !next.contains(&source) && !next.contains(&neuron));
        }
    }
}
