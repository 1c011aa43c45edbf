//! The network's arithmetic. All sums wrap, so every instruction set gives the same numbers for any weights.
//!
//! The compiler vectorises the additions by itself. The weighted sums need an instruction that it does not find.

use bytemuck::Zeroable;

use super::vectors::Vector;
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

/// Calls a kernel with the vectors of a `Cpu`, of which the caller has a value.
macro_rules! with_vectors {
    ($cpu:ty, $kernel:ident $arguments:tt) => {
        // SAFETY: a value of the `Cpu` proves that the processor has the instructions of its level.
        unsafe {
            match <$cpu>::LEVEL {
                Level::Portable => $kernel::<i16> $arguments,
                #[cfg(target_arch = "x86_64")]
                Level::Avx2 => $kernel::<std::arch::x86_64::__m256i> $arguments,
                #[cfg(target_arch = "x86_64")]
                Level::Avx512 => $kernel::<std::arch::x86_64::__m512i> $arguments,
                #[cfg(target_arch = "aarch64")]
                Level::Neon => $kernel::<std::arch::aarch64::int16x8_t> $arguments,
            }
        }
    };
}

#[inline(always)]
fn vectors<V: Vector>(block: &Block) -> &[V] {
    bytemuck::cast_slice(std::slice::from_ref(block))
}

/// The sum of each neuron's clipped square times its weight.
#[inline(always)]
pub(super) fn weigh_squares<C: Cpu>(_proof: C, neurons: Rows, weights: Rows) -> i32 {
    #[inline(always)]
    unsafe fn kernel<V: Vector>(neurons: Rows, weights: Rows) -> i32 {
        // SAFETY: the caller knows that the processor has the vector's instructions.
        unsafe {
            let mut sums = V::Sums::zeroed();
            for half in 0..2 {
                for (neurons, weights) in neurons[half].iter().zip(weights[half]) {
                    for (neuron, &weight) in vectors::<V>(neurons).iter().zip(vectors(weights)) {
                        let clipped = neuron.clipped(ACTIVATION_ONE);
                        sums = clipped.times(weight).add_products(clipped, sums);
                    }
                }
            }
            V::total(sums)
        }
    }
    with_vectors!(C, kernel(neurons, weights))
}

/// The sum of each neuron times the sum of its two weights.
#[inline(always)]
pub(super) fn weigh_twice<C: Cpu>(_proof: C, neurons: &Block, weights: [&Block; 2]) -> i32 {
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
