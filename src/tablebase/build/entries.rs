//! All the entries of one side to move, in memory.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU16;

use anyhow::Context;
use rayon::prelude::*;

use crate::board::Color;
use crate::platform::memory::Pages;
use crate::tablebase::file::{BLOCK, TableFile};
use crate::tablebase::value::Value;

pub(super) struct Entries(Pages);

impl Entries {
    /// All are draws.
    pub(super) fn new(count: u64) -> anyhow::Result<Entries> {
        let bytes = usize::try_from(count.saturating_mul(2)).unwrap_or(usize::MAX);
        Ok(Entries(Pages::new(bytes).with_context(|| format!("cannot allocate {} MiB", bytes >> 20))?))
    }

    pub(super) fn load(file: &TableFile, mover: Color) -> anyhow::Result<Entries> {
        let mut entries = Entries::new(file.layout.entries)?;
        let blocks = entries.par_chunks_mut(BLOCK).enumerate();
        blocks
            .try_for_each(|(number, block)| file.block(mover, number).map(|values| block.copy_from_slice(&values)))?;
        Ok(entries)
    }

    /// For many threads to write to at once.
    pub(super) fn shared(&mut self) -> &[AtomicU16] {
        // SAFETY: both types are two bytes, aligned to two, with no invalid value, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts(self.as_mut_ptr().cast(), self.len()) }
    }
}

impl Deref for Entries {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        bytemuck::cast_slice(self.0.bytes())
    }
}

impl DerefMut for Entries {
    fn deref_mut(&mut self) -> &mut [Value] {
        bytemuck::cast_slice_mut(self.0.bytes_mut())
    }
}
