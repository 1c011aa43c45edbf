//! Arithmetic on a block of neurons in floating point, in a form that the compiler vectorises.

use crate::eval::LANES;

pub(super) type Lanes = [f32; LANES];

#[inline(always)]
pub(super) fn add(sums: &mut Lanes, added: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += added[lane];
    }
}

#[inline(always)]
pub(super) fn dot(one: &Lanes, other: &Lanes) -> f32 {
    // Eight sums, since the compiler may not reorder one.
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
