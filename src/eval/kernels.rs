//! The network's arithmetic. All sums wrap, so every instruction set gives the same numbers for any weights.
//!
//! The compiler vectorises the additions by itself. The weighted sum needs an instruction that it does not find.

use super::{ACTIVATION_ONE, Block};
use crate::cpu::{Cpu, Level};

/// A row for each of the two sides.
type Rows<'a> = [&'a [Block]; 2];

/// Sets both sides' `sums` to `before`, or else to themselves, plus one row and minus another.
#[inline(always)]
pub(super) fn replace(sums: &mut [Block], before: Option<&[Block]>, added: Rows, removed: Rows) {
    let blocks = added[0].len();
    let changed = |sum: &Block, added: &Block, removed: &Block| {
        Block(std::array::from_fn(|lane| sum.0[lane].wrapping_add(added.0[lane]).wrapping_sub(removed.0[lane])))
    };
    for side in 0..2 {
        let rows = sums[side * blocks..][..blocks].iter_mut().zip(added[side]).zip(removed[side]);
        if let Some(before) = before {
            for (((sum, added), removed), before) in rows.zip(&before[side * blocks..][..blocks]) {
                *sum = changed(before, added, removed);
            }
        } else {
            for ((sum, added), removed) in rows {
                *sum = changed(sum, added, removed);
            }
        }
    }
}

/// The sum of each neuron's clipped square times its weight.
#[inline(always)]
pub(super) fn weigh_squares<C: Cpu>(_proof: C, neurons: Rows, weights: Rows) -> i32 {
    match C::LEVEL {
        Level::Portable => portable(neurons, weights),
        // SAFETY: a value of `C` proves that the processor has the instructions of its level.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::avx2(neurons, weights) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { x86::avx512(neurons, weights) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Level::Neon => unsafe { neon(neurons, weights) },
    }
}

/// Shows `visit` each vector of neurons with its weights.
#[inline(always)]
fn each_vector<V: bytemuck::Pod>(neurons: Rows, weights: Rows, mut visit: impl FnMut(V, V)) {
    for half in 0..2 {
        for (neurons, weights) in neurons[half].iter().zip(weights[half]) {
            let vectors = |block| bytemuck::cast_slice::<Block, V>(std::slice::from_ref(block));
            for (&neuron, &weight) in vectors(neurons).iter().zip(vectors(weights)) {
                visit(neuron, weight);
            }
        }
    }
}

#[inline(always)]
fn portable(neurons: Rows, weights: Rows) -> i32 {
    let mut sum = 0_i32;
    each_vector(neurons, weights, |neuron: i16, weight| {
        let clipped = neuron.clamp(0, ACTIVATION_ONE);
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    });
    sum
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{ACTIVATION_ONE, Rows, each_vector};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn avx2(neurons: Rows, weights: Rows) -> i32 {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
        let mut sums = zero;
        each_vector(neurons, weights, |neuron, weight| {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(neuron, zero), one);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
        });
        bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub(super) fn avx512(neurons: Rows, weights: Rows) -> i32 {
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_ONE));
        let mut sums = zero;
        each_vector(neurons, weights, |neuron, weight| {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(neuron, zero), one);
            sums = _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped));
        });
        _mm512_reduce_add_epi32(sums)
    }
}

#[cfg(target_arch = "aarch64")]
#[inline]
#[target_feature(enable = "neon")]
fn neon(neurons: Rows, weights: Rows) -> i32 {
    use std::arch::aarch64::*;

    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_ONE));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    each_vector(neurons, weights, |neuron, weight| {
        let clipped = vminq_s16(vmaxq_s16(neuron, zero), one);
        let weighted = vmulq_s16(clipped, weight);
        low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
        high = vmlal_high_s16(high, weighted, clipped);
    });
    vaddvq_s32(vaddq_s32(low, high))
}
