//! Arithmetic on a block of neurons in floating point, in a form that the compiler vectorises.

use std::hint::black_box;

use crate::nnue::shape::{Block, LANES};
use crate::platform::cpu::{Cpu, Level};

pub(super) type Lanes = [f32; LANES];

/// Starts its content on a cache line, so that no vector straddles two.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Aligned(pub(super) Lanes);

impl Aligned {
    pub(super) const ZERO: Aligned = Aligned([0.0; LANES]);
}

/// Without an FMA instruction, `mul_add` is a slow library call.
#[inline(always)]
pub(super) fn fma<C: Cpu>(one: f32, other: f32, added: f32) -> f32 {
    if C::LEVEL == Level::Portable { one * other + added } else { one.mul_add(other, added) }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], added: &[f32]) {
    for (sum, added) in sums.iter_mut().zip(added) {
        *sum += added;
    }
}

#[inline(always)]
pub(super) fn axpy<C: Cpu, const N: usize>(sums: &mut [f32; N], factor: f32, added: &[f32; N]) {
    for lane in 0..N {
        sums[lane] = fma::<C>(factor, added[lane], sums[lane]);
    }
}

/// Adds a dot product to eight partial sums, since the compiler may not reorder a single one.
#[inline(always)]
pub(super) fn add_dot<C: Cpu, const N: usize>(mut sums: [f32; 8], values: &[f32; N], weights: &[f32; N]) -> [f32; 8] {
    // For AVX-512 the compiler would vectorise the caller's loop over rows of weights, with gathers, which are far slower.
    let weights = black_box(weights);
    for chunk in 0..N / 8 {
        for lane in 0..8 {
            sums[lane] = fma::<C>(values[8 * chunk + lane], weights[8 * chunk + lane], sums[lane]);
        }
    }
    sums
}

#[inline(always)]
pub(super) fn total(sums: [f32; 8]) -> f32 {
    // Seeing these pairs, the compiler would work out the sums two at a time rather than eight.
    let sums = black_box(sums);
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

/// Rounds a weight that fits. A cast would saturate, which does not vectorise.
#[inline(always)]
pub(super) fn quantised(weight: f32, scale: i16) -> i16 {
    // At this size a float's last bit is worth 1.
    (weight * f32::from(scale) + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
pub(super) fn quantise(block: &mut Block, weights: &[f32], scale: i16) {
    for (number, &weight) in block.0.iter_mut().zip(weights) {
        *number = quantised(weight, scale);
    }
}

pub(super) fn dequantised(block: &Block, scale: i16) -> Lanes {
    block.0.map(|number| f32::from(number) / f32::from(scale))
}
