//! The network's arithmetic. All sums wrap, so every instruction set gives the same numbers for any weights.
//!
//! The compiler vectorises the additions by itself. The weighted sums need an instruction that it does not find.

use bytemuck::Zeroable;

use super::shape::{ACTIVATION_SCALE, Block, L1, L1Weights, LANES};
use super::simd::{Baseline, Vector};
use crate::platform::cpu::{Cpu, Level};

/// Sets both sides' `sums` to `before`, with the first input of each change put in and the second taken out.
#[inline(always)]
pub(super) fn update(sums: &mut [Block], before: &[Block], rows: &[Block], changes: &[[u16; 2]]) {
    if sums.len().is_multiple_of(4) {
        update_tiles::<2>(sums.as_chunks_mut().0, before.as_chunks().0, rows.as_chunks().0, changes);
    } else {
        update_tiles::<1>(sums.as_chunks_mut().0, before.as_chunks().0, rows.as_chunks().0, changes);
    }
}

/// A tile of `N` blocks stays in registers while all the changes are made to it.
#[inline(always)]
fn update_tiles<const N: usize>(
    sums: &mut [[Block; N]],
    before: &[[Block; N]],
    rows: &[[Block; N]],
    changes: &[[u16; 2]],
) {
    let tiles = sums.len() / 2;
    for side in 0..2 {
        for index in 0..tiles {
            let mut tile = before[side * tiles + index];
            for &[new, old] in changes {
                let row = |input: u16| &rows[(usize::from(input) ^ side) * tiles + index];
                let (added, removed) = (row(new), row(old));
                for block in 0..N {
                    for lane in 0..LANES {
                        let change = added[block].0[lane].wrapping_sub(removed[block].0[lane]);
                        tile[block].0[lane] = tile[block].0[lane].wrapping_add(change);
                    }
                }
            }
            sums[side * tiles + index] = tile;
        }
    }
}

/// Calls a kernel with the vectors of a `Cpu`, of which the caller has a value.
macro_rules! with_vectors {
    ($cpu:ty, $kernel:ident $(<$size:ident>)? ($($argument:expr),+)) => {
        // SAFETY: a value of the `Cpu` proves that the processor has the instructions of its level.
        unsafe {
            match <$cpu>::LEVEL {
                Level::Portable => $kernel::<Baseline $(, $size)?>($($argument),+),
                #[cfg(target_arch = "x86_64")]
                Level::Avx2 => $kernel::<std::arch::x86_64::__m256i $(, $size)?>($($argument),+),
                #[cfg(target_arch = "x86_64")]
                Level::Avx512 => $kernel::<std::arch::x86_64::__m512i $(, $size)?>($($argument),+),
                #[cfg(target_arch = "aarch64")]
                Level::Neon => $kernel::<std::arch::aarch64::int16x8_t $(, $size)?>($($argument),+),
            }
        }
    };
}

#[inline(always)]
fn vectors<V: Vector>(block: &Block) -> &[V] {
    bytemuck::cast_slice(std::slice::from_ref(block))
}

/// A neuron is the product of the first and the last of its `SUMS` clipped sums, which for one sum is SCReLU. Leaves
/// the two sides' neurons in `activations` as alternate bytes, and returns their exact sum by the skip connection.
#[inline(always)]
pub(super) fn activate<C: Cpu, const SUMS: usize>(
    _proof: C,
    sums: [&[Block]; 2],
    skip: [&[Block]; 2],
    activations: &mut [Block],
) -> i32 {
    #[inline(always)]
    unsafe fn kernel<V: Vector, const SUMS: usize>(
        sums: [&[Block]; 2],
        skip: [&[Block]; 2],
        activations: &mut [Block],
    ) -> i32 {
        let sums = [sums[0].as_chunks::<SUMS>().0, sums[1].as_chunks().0];
        // SAFETY: the caller knows that the processor has the vector's instructions.
        unsafe {
            let mut total = V::Sums::zeroed();
            for (block, activations) in activations.iter_mut().enumerate() {
                let (sums, weights) = ([&sums[0][block], &sums[1][block]], [&skip[0][block], &skip[1][block]]);
                let activations: &mut [V] = bytemuck::cast_slice_mut(std::slice::from_mut(activations));
                for (index, activation) in activations.iter_mut().enumerate() {
                    let mut neurons = [V::zeroed(); 2];
                    for side in 0..2 {
                        let one = vectors::<V>(&sums[side][0])[index].clipped(ACTIVATION_SCALE);
                        let other = vectors::<V>(&sums[side][SUMS - 1])[index].clipped(ACTIVATION_SCALE);
                        total = one.times(vectors(weights[side])[index]).add_products(other, total);
                        neurons[side] = one.narrow_product(other);
                    }
                    *activation = neurons[0].interleaved(neurons[1]);
                }
            }
            V::total(total)
        }
    }
    with_vectors!(C, kernel<SUMS>(sums, skip, activations))
}

/// The first hidden layer's sums.
#[inline(always)]
pub(super) fn l1<C: Cpu>(_proof: C, activations: &[Block], weights: &[L1Weights]) -> [i32; L1] {
    #[inline(always)]
    unsafe fn kernel<V: Vector>(activations: &[Block], weights: &[L1Weights]) -> [i32; L1] {
        // SAFETY: the caller knows that the processor has the vector's instructions.
        unsafe { V::l1(bytemuck::cast_slice(activations), weights.as_chunks().0) }
    }
    with_vectors!(C, kernel(activations, weights))
}

/// The sum of each neuron times the sum of its two weights.
#[inline(always)]
pub(super) fn dot_with_sum<C: Cpu>(_proof: C, neurons: &Block, weights: [&Block; 2]) -> i32 {
    #[inline(always)]
    unsafe fn kernel<V: Vector>(neurons: &Block, [one, other]: [&Block; 2]) -> i32 {
        // SAFETY: the caller knows that the processor has the vector's instructions.
        unsafe {
            let mut sums = V::Sums::zeroed();
            for ((one, &other), &neuron) in vectors::<V>(one).iter().zip(vectors(other)).zip(vectors(neurons)) {
                sums = one.plus(other).add_products(neuron, sums);
            }
            V::total(sums)
        }
    }
    with_vectors!(C, kernel(neurons, weights))
}
