//! Vectors of 16-bit numbers, one type for each instruction set. All arithmetic wraps, so all give the same numbers.

use bytemuck::Pod;

use super::shape::{L1, L1Weights};

/// Four activations, a byte each.
pub(super) type Quad = [u8; 4];

/// What needs no check of the processor. WebAssembly has vectors or not as it is compiled.
pub(super) type Baseline = cfg_select! {
    target_feature = "simd128" => std::arch::wasm32::v128,
    _ => i16,
};

/// Every method is safe to call only on a processor that has the vector's instructions.
pub(super) trait Vector: Pod {
    /// Running totals of 32 bits.
    type Sums: Pod;

    unsafe fn plus(self, other: Self) -> Self;
    unsafe fn times(self, other: Self) -> Self;
    /// Each number, held between 0 and `most`.
    unsafe fn clipped(self, most: i16) -> Self;
    /// `sums` with the numbers' products added, each to any of the totals.
    unsafe fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums;
    unsafe fn total(sums: Self::Sums) -> i32;
    /// The products of numbers from 0 to 255, over 512 and rounded.
    unsafe fn narrow_product(self, other: Self) -> Self;
    /// Each number as the low byte, and the other's as the high one.
    unsafe fn interleaved(self, other: Self) -> Self;
    /// The first hidden layer's sums. Activations are at most 127 and weights at most 63, so four products fit 16 bits.
    unsafe fn l1(activations: &[[Quad; 2]], weights: &[[L1Weights; 2]]) -> [i32; L1];
}

macro_rules! vector {
    ($vector:ty, $sums:ty, |$a:ident, $b:ident, $most:ident, $totals:ident| {
        plus: $plus:expr, times: $times:expr, clipped: $clipped:expr, add_products: $products:expr, total: $total:expr,
        narrow_product: $narrow:expr, interleaved: $interleaved:expr, l1: |$quads:ident, $weights:ident| $l1:expr,
    }) => {
        #[allow(unsafe_op_in_unsafe_fn)]
        impl Vector for $vector {
            type Sums = $sums;

            #[inline(always)]
            unsafe fn plus(self, $b: Self) -> Self {
                let $a = self;
                $plus
            }

            #[inline(always)]
            unsafe fn times(self, $b: Self) -> Self {
                let $a = self;
                $times
            }

            #[inline(always)]
            unsafe fn clipped(self, $most: i16) -> Self {
                let $a = self;
                $clipped
            }

            #[inline(always)]
            unsafe fn add_products(self, $b: Self, $totals: $sums) -> $sums {
                let $a = self;
                $products
            }

            #[inline(always)]
            unsafe fn total($totals: $sums) -> i32 {
                $total
            }

            #[inline(always)]
            unsafe fn narrow_product(self, $b: Self) -> Self {
                let $a = self;
                $narrow
            }

            #[inline(always)]
            unsafe fn interleaved(self, $b: Self) -> Self {
                let $a = self;
                $interleaved
            }

            #[inline(always)]
            unsafe fn l1($quads: &[[Quad; 2]], $weights: &[[L1Weights; 2]]) -> [i32; L1] {
                $l1
            }
        }
    };
}

vector!(i16, i32, |a, b, most, sums| {
    plus: a.wrapping_add(b),
    times: a.wrapping_mul(b),
    clipped: a.max(0).min(most),
    add_products: sums.wrapping_add(i32::from(a) * i32::from(b)),
    total: sums,
    narrow_product: ((a as u16 * b as u16 + 256) >> 9) as i16,
    interleaved: a | b << 8,
    l1: |quads, weights| {
        let mut sums = [0; L1];
        for (quad, weights) in quads.as_flattened().iter().zip(weights.as_flattened()) {
            if *quad != [0; 4] {
                for (sum, weights) in sums.iter_mut().zip(weights.0) {
                    *sum += i32::from((0..4).map(|at| i16::from(quad[at]) * i16::from(weights[at])).sum::<i16>());
                }
            }
        }
        sums
    },
});

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{L1, L1Weights, Quad, Vector};

    vector!(__m256i, __m256i, |a, b, most, sums| {
        plus: _mm256_add_epi16(a, b),
        times: _mm256_mullo_epi16(a, b),
        clipped: _mm256_min_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), _mm256_set1_epi16(most)),
        add_products: _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)),
        total: bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add),
        narrow_product: _mm256_mulhrs_epi16(_mm256_slli_epi16::<6>(a), b),
        interleaved: _mm256_or_si256(a, _mm256_slli_epi16::<8>(b)),
        l1: |quads, weights| {
            let mut sums = [_mm256_setzero_si256(); 2];
            for (&[one, other], weights) in quads.iter().zip(weights) {
                let one = _mm256_set1_epi32(i32::from_le_bytes(one));
                let other = _mm256_set1_epi32(i32::from_le_bytes(other));
                let weights: &[[__m256i; 2]; 2] = bytemuck::cast_ref(weights);
                for half in 0..2 {
                    let products =
                        _mm256_maddubs_epi16(one, weights[0][half]).plus(_mm256_maddubs_epi16(other, weights[1][half]));
                    sums[half] = products.add_products(_mm256_set1_epi16(1), sums[half]);
                }
            }
            bytemuck::cast(sums)
        },
    });

    vector!(__m512i, __m512i, |a, b, most, sums| {
        plus: _mm512_add_epi16(a, b),
        times: _mm512_mullo_epi16(a, b),
        clipped: _mm512_min_epi16(_mm512_max_epi16(a, _mm512_setzero_si512()), _mm512_set1_epi16(most)),
        add_products: _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)),
        total: _mm512_reduce_add_epi32(sums),
        narrow_product: _mm512_mulhrs_epi16(_mm512_slli_epi16::<6>(a), b),
        interleaved: _mm512_or_si512(a, _mm512_slli_epi16::<8>(b)),
        l1: |quads, weights| {
            let mut sums = _mm512_setzero_si512();
            for (&[one, other], weights) in quads.iter().zip(weights) {
                let one = _mm512_set1_epi32(i32::from_le_bytes(one));
                let other = _mm512_set1_epi32(i32::from_le_bytes(other));
                let weights: &[__m512i; 2] = bytemuck::cast_ref(weights);
                let products = _mm512_maddubs_epi16(one, weights[0]).plus(_mm512_maddubs_epi16(other, weights[1]));
                sums = products.add_products(_mm512_set1_epi16(1), sums);
            }
            bytemuck::cast(sums)
        },
    });
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::{L1, L1Weights, Quad, Vector};

    vector!(int16x8_t, [int32x4_t; 2], |a, b, most, sums| {
        plus: vaddq_s16(a, b),
        times: vmulq_s16(a, b),
        clipped: vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(most)),
        add_products: [vmlal_s16(sums[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(sums[1], a, b)],
        total: vaddvq_s32(vaddq_s32(sums[0], sums[1])),
        narrow_product: vqrdmulhq_s16(vshlq_n_s16::<6>(a), b),
        interleaved: vsliq_n_s16::<8>(a, b),
        l1: |quads, weights| {
            let mut sums = [vdupq_n_s32(0); 4];
            for (&[one, other], weights) in quads.iter().zip(weights) {
                let one = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(one)));
                let other = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(other)));
                let weights: &[[int8x16_t; 4]; 2] = bytemuck::cast_ref(weights);
                for quarter in 0..4 {
                    let (first, second) = (weights[0][quarter], weights[1][quarter]);
                    let low = vmull_s8(vget_low_s8(one), vget_low_s8(first));
                    let low = vmlal_s8(low, vget_low_s8(other), vget_low_s8(second));
                    let high = vmlal_high_s8(vmull_high_s8(one, first), other, second);
                    sums[quarter] = vpadalq_s16(sums[quarter], vpaddq_s16(low, high));
                }
            }
            bytemuck::cast(sums)
        },
    });
}

#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::*;

    use super::{L1, L1Weights, Quad, Vector};

    vector!(v128, v128, |a, b, most, sums| {
        plus: i16x8_add(a, b),
        times: i16x8_mul(a, b),
        clipped: i16x8_min(i16x8_max(a, i16x8_splat(0)), i16x8_splat(most)),
        add_products: i32x4_add(sums, i32x4_dot_i16x8(a, b)),
        total: bytemuck::cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add),
        narrow_product: u16x8_shr(i16x8_add(i16x8_mul(a, b), i16x8_splat(256)), 9),
        interleaved: v128_or(a, i16x8_shl(b, 8)),
        l1: |quads, weights| {
            let mut sums = [i32x4_splat(0); 4];
            for (quads, weights) in quads.iter().zip(weights) {
                let weights: &[[v128; 4]; 2] = bytemuck::cast_ref(weights);
                // There is no multiplication of bytes, so the even ones and the odd ones are widened apart.
                let [one, other] = quads.map(|quad| i32x4_splat(i32::from_le_bytes(quad)));
                let [one, other] = [one, other].map(|quad| [v128_and(quad, i16x8_splat(255)), u16x8_shr(quad, 8)]);
                let products = |[even, odd]: [v128; 2], weights: v128| {
                    even.times(i16x8_shr(i16x8_shl(weights, 8), 8)).plus(odd.times(i16x8_shr(weights, 8)))
                };
                for quarter in 0..4 {
                    let both = products(one, weights[0][quarter]).plus(products(other, weights[1][quarter]));
                    sums[quarter] = both.add_products(i16x8_splat(1), sums[quarter]);
                }
            }
            bytemuck::cast(sums)
        },
    });
}
