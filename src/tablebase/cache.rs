//! The blocks that were unpacked lately, for all threads.

use std::sync::{Mutex, PoisonError};

use super::TablebaseError;
use super::file::{BLOCK, TableFile};
use super::value::Value;
use crate::board::Color;

/// When all are in use they take 64 MiB.
const SLOTS: usize = (64 << 20) / (BLOCK * size_of::<Value>());

/// A table's number in its set, the side to move, and a block's number.
type Key = (usize, Color, usize);
type Slot = Option<(Key, Vec<Value>)>;

pub(super) struct Cache(Vec<Mutex<Slot>>);

impl Cache {
    pub(super) fn new() -> Cache {
        Cache((0..SLOTS).map(|_| Mutex::new(None)).collect())
    }

    pub(super) fn entry(&self, table: (usize, &TableFile), mover: Color, index: u64) -> Result<Value, TablebaseError> {
        let (block, place) = ((index / BLOCK as u64) as usize, (index % BLOCK as u64) as usize);
        let (key, start) = ((table.0, mover, block), (2 * table.0 + mover as usize).wrapping_mul(0x9e37_79b9));
        let mut slot = self.0[start.wrapping_add(block) % SLOTS].lock().unwrap_or_else(PoisonError::into_inner);
        match &*slot {
            Some((held, values)) if *held == key => Ok(values[place]),
            _ => Ok(slot.insert((key, table.1.block(mover, block)?)).1[place]),
        }
    }
}
