//! Vectors of 16-bit numbers, one type for each instruction set. All arithmetic wraps, so all give the same numbers.

use bytemuck::Pod;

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
}

macro_rules! vector {
    ($vector:ty, $sums:ty, |$a:ident, $b:ident, $most:ident, $totals:ident| {
        plus: $plus:expr, times: $times:expr, clipped: $clipped:expr, add_products: $products:expr, total: $total:expr,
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
        }
    };
}

vector!(i16, i32, |a, b, most, sums| {
    plus: a.wrapping_add(b),
    times: a.wrapping_mul(b),
    clipped: a.max(0).min(most),
    add_products: sums.wrapping_add(i32::from(a) * i32::from(b)),
    total: sums,
});

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Vector;

    vector!(__m256i, __m256i, |a, b, most, sums| {
        plus: _mm256_add_epi16(a, b),
        times: _mm256_mullo_epi16(a, b),
        clipped: _mm256_min_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), _mm256_set1_epi16(most)),
        add_products: _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)),
        total: bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add),
    });

    vector!(__m512i, __m512i, |a, b, most, sums| {
        plus: _mm512_add_epi16(a, b),
        times: _mm512_mullo_epi16(a, b),
        clipped: _mm512_min_epi16(_mm512_max_epi16(a, _mm512_setzero_si512()), _mm512_set1_epi16(most)),
        add_products: _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)),
        total: _mm512_reduce_add_epi32(sums),
    });
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::Vector;

    vector!(int16x8_t, [int32x4_t; 2], |a, b, most, sums| {
        plus: vaddq_s16(a, b),
        times: vmulq_s16(a, b),
        clipped: vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(most)),
        add_products: [vmlal_s16(sums[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(sums[1], a, b)],
        total: vaddvq_s32(vaddq_s32(sums[0], sums[1])),
    });
}
