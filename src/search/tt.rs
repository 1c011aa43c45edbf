//! The transposition table (TT), which threads share without locks.
//!
//! An entry is one atomic word. Its check is mixed with that word, so an entry torn from its check by a race is a miss.

use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use super::Bound;
use crate::board::Move;
use crate::platform::memory::{Pages, prefetch};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;
/// Added to a stored depth, so that quiescence fits and a word in use is never zero.
const DEPTH_OFFSET: i32 = 2;

#[repr(C, align(32))]
struct Cluster {
    checks: AtomicU64,
    words: [AtomicU64; WAYS],
}

/// What is known of a position. Wins and losses count their plies from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) mv: Move,
    pub(super) score: i32,
    /// The network's score, uncorrected.
    pub(super) eval: i32,
    pub(super) depth: i32,
    /// A `Bound` as bits, or 0 if the score says nothing.
    pub(super) bound: u8,
    pub(super) was_pv: bool,
}

impl Entry {
    /// The depth of an entry that holds no search.
    pub(super) const UNSEARCHED: i32 = -1;

    #[inline(always)]
    pub(super) fn has(self, bound: Bound) -> bool {
        self.bound & bound as u8 != 0
    }

    /// Whether the score settles on which side of `threshold` the true one lies.
    #[inline(always)]
    pub(super) fn decides(self, threshold: i32) -> bool {
        self.has(if self.score >= threshold { Bound::Lower } else { Bound::Upper })
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let flags = self.bound | u8::from(self.was_pv) << 2 | age << 3;
        u64::from(self.mv.bits())
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | ((self.depth + DEPTH_OFFSET).min(255) as u64) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(word: u64) -> Entry {
        Entry {
            mv: Move::from_bits(word as u16),
            score: i32::from((word >> 16) as i16),
            eval: i32::from((word >> 32) as i16),
            depth: i32::from((word >> 48) as u8) - DEPTH_OFFSET,
            bound: (word >> 56) as u8 & 3,
            was_pv: word >> 58 & 1 != 0,
        }
    }
}

pub(crate) struct TranspositionTable {
    memory: Pages,
    /// How many clusters are in use.
    length: usize,
    age: AtomicU8,
}

#[inline(always)]
fn check(key: u64, word: u64) -> u64 {
    (key ^ word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CHECK_BITS)) & CHECK_MASK
}

impl TranspositionTable {
    /// An empty table. The system gives it memory page by page, on first use or on `clear`.
    pub(crate) fn new(bytes: usize) -> io::Result<TranspositionTable> {
        let length = (bytes / size_of::<Cluster>()).max(1);
        let memory = Pages::new(length * size_of::<Cluster>())?;
        Ok(TranspositionTable { memory, length, age: AtomicU8::new(0) })
    }

    /// Empties the table, and until the next call uses at most `bytes` of it. A small part is quick to empty.
    pub(crate) fn clear(&mut self, bytes: usize) {
        self.length = (bytes.min(self.memory.bytes().len()) / size_of::<Cluster>()).max(1);
        self.memory.bytes_mut()[..self.length * size_of::<Cluster>()].fill(0);
        *self.age.get_mut() = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.memory.bytes().len()
    }

    /// Makes the entries so far the first to be replaced.
    pub(super) fn next_generation(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline(always)]
    fn clusters(&self) -> &[Cluster] {
        // SAFETY: the memory is aligned and holds `length` clusters, for which any bytes are valid. It is
        // writable, and while it is borrowed like this only atomics touch it.
        unsafe { std::slice::from_raw_parts(self.memory.bytes().as_ptr().cast(), self.length) }
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters()[((u128::from(key) * self.length as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.cluster(key));
    }

    /// The position's entry if there is one, and where to put a new one.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> (Option<Entry>, Slot<'_>) {
        let (cluster, age) = (self.cluster(key), self.age.load(Relaxed));
        let checks = cluster.checks.load(Relaxed);
        let (mut weakest, mut least_worth) = (0, i32::MAX);
        for way in 0..WAYS {
            let word = cluster.words[way].load(Relaxed);
            if checks >> (CHECK_BITS * way) & CHECK_MASK == check(key, word) && word != 0 {
                return (Some(Entry::unpack(word)), Slot { cluster, key, way, age });
            }
            let staleness = age.wrapping_sub((word >> 59) as u8) % AGES;
            let worth = Entry::unpack(word).depth - 4 * i32::from(staleness);
            (weakest, least_worth) = if worth < least_worth { (way, worth) } else { (weakest, least_worth) };
        }
        (None, Slot { cluster, key, way: weakest, age })
    }

    /// The thousandths of a sample that the present search wrote.
    pub(super) fn hashfull(&self) -> u32 {
        let (sample, age) = (&self.clusters()[..self.length.min(333)], self.age.load(Relaxed));
        let words = sample.iter().flat_map(|cluster| &cluster.words).map(|word| word.load(Relaxed));
        (words.filter(|&word| word != 0 && (word >> 59) as u8 == age).count() * 1000 / (sample.len() * WAYS)) as u32
    }
}

/// The place in the table for one position.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    cluster: &'a Cluster,
    key: u64,
    way: usize,
    age: u8,
}

impl Slot<'_> {
    /// Stores an entry, unless the position has a much deeper one from this search.
    #[inline(always)]
    pub(super) fn store(self, mut entry: Entry) {
        let (place, shift) = (&self.cluster.words[self.way % WAYS], CHECK_BITS * self.way);
        let (checks, old_word) = (self.cluster.checks.load(Relaxed), place.load(Relaxed));
        if checks >> shift & CHECK_MASK == check(self.key, old_word) {
            let old = Entry::unpack(old_word);
            if entry.mv == Move::NONE {
                entry.mv = old.mv;
            }
            let is_current = (old_word >> 59) as u8 == self.age;
            let is_outranked = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
            if is_current && is_outranked && entry.bound != Bound::Exact as u8 {
                entry = Entry { mv: entry.mv, ..old };
            }
        }
        let word = entry.pack(self.age);
        place.store(word, Relaxed);
        self.cluster.checks.store(checks & !(CHECK_MASK << shift) | check(self.key, word) << shift, Relaxed);
    }
}
