//! Giving a network another width, and hidden layers, so that it keeps what it has learnt and can learn more.

use std::cmp::Reverse;

use bytemuck::Zeroable;
use rand::Rng;

use crate::nnue::shape::{BUCKETS, Block, L1, L1Weights, LANES, Tail};
use crate::nnue::{HiddenLayers, INPUT_ROWS, INPUTS, Network, SITUATIONS};

/// A new neuron's bias and the spread of its weights, quantised: it is active about half the time.
const NEW_BIAS: i16 = 50;
const NEW_SPREAD: i16 = 18;
/// The two sums of an SCReLU neuron are moved this far apart, or they would learn alike for ever.
const TWIN_SPREAD: i16 = 3;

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
    for neuron in 0..blocks * LANES {
        let Some(&source) = kept.get(neuron) else {
            new.biases[neuron / LANES].iter_mut().for_each(|biases| biases.0[neuron % LANES] = NEW_BIAS);
            add_noise(&mut new, neuron, || [(); 2].map(|()| rng.random_range(-NEW_SPREAD..=NEW_SPREAD)));
            continue;
        };
        copy_neuron(old, source, &mut new, neuron);
        let Some(old_hidden) = &old.hidden else {
            add_noise(&mut new, neuron, || [rng.random_range(-TWIN_SPREAD..=TWIN_SPREAD)].map(|by| [by, -by])[0]);
            continue;
        };
        for (to, from) in hidden.l1.chunks_mut(blocks * LANES / 2).zip(old_hidden.l1.chunks(old.width() / 2)) {
            for (to, from) in to[neuron / 2].0.iter_mut().zip(from[source / 2].0) {
                to[neuron % 2 * 2..][..2].copy_from_slice(&from[source % 2 * 2..][..2]);
            }
        }
    }
    Network { hidden: Some(hidden), ..new }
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

fn copy_neuron(old: &Network, source: usize, new: &mut Network, neuron: usize) {
    let (old_blocks, blocks) = (old.blocks(), new.blocks());
    let old_rows = old.inputs.chunks(old_blocks).chain([&old.biases[..]]);
    for (to, from) in new.inputs.chunks_mut(blocks).chain([&mut new.biases[..]]).zip(old_rows) {
        for half in 0..2 {
            to[neuron / LANES][half].0[neuron % LANES] = from[source / LANES][half].0[source % LANES];
        }
    }
    for (to, from) in new.skip.chunks_mut(blocks).zip(old.skip.chunks(old_blocks)) {
        to[neuron / LANES].0[neuron % LANES] = from[source / LANES].0[source % LANES];
    }
}

/// Adds to the weights of a neuron's two sums: the same for a placement in all its situations.
fn add_noise(network: &mut Network, neuron: usize, mut noise: impl FnMut() -> [i16; 2]) {
    let blocks = network.blocks();
    for placement in network.inputs[..INPUTS * blocks].chunks_mut(2 * SITUATIONS * blocks) {
        let by_side = [noise(), noise()];
        for (input, row) in placement.chunks_mut(blocks).enumerate() {
            for (block, added) in row[neuron / LANES].iter_mut().zip(by_side[input % 2]) {
                block.0[neuron % LANES] = block.0[neuron % LANES].saturating_add(added);
            }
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
