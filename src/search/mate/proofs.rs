//! What the prover knows of each position, in a table that grows up to a limit.

const WAYS: usize = 4;
/// More plies than any line has.
pub(super) const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Knowledge {
    key: u64,
    /// The last estimates of how hard a mate is to prove and to disprove. 0 if there are none.
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// The nodes spent on it, which is what losing it would cost. 0 in an empty slot.
    pub(super) work: u32,
    /// There is a mate in this many plies, which has at most `run` before it first captures.
    pub(super) most: u8,
    pub(super) run: u8,
    /// No mate has fewer plies than this.
    pub(super) least: u8,
    /// Nor than this, unless a position that was met on another way here leads to one.
    pub(super) likely_least: u8,
}

const EMPTY: Knowledge =
    Knowledge { key: 0, proof: 0, disproof: 0, work: 0, most: NEVER, run: 0, least: 0, likely_least: 0 };

pub(super) struct Proofs {
    buckets: Vec<[Knowledge; WAYS]>,
    most_buckets: usize,
    /// Entries made since the table last grew.
    added: usize,
}

impl Proofs {
    pub(super) fn new(bytes: usize) -> Proofs {
        Proofs { buckets: vec![[EMPTY; WAYS]; 256], most_buckets: bytes / size_of::<[Knowledge; WAYS]>(), added: 0 }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<&Knowledge> {
        self.buckets[key as usize & (self.buckets.len() - 1)].iter().find(|known| known.key == key)
    }

    /// The position's entry. If it has none, it takes the place of the one that cost least.
    #[inline(always)]
    pub(super) fn entry(&mut self, key: u64) -> &mut Knowledge {
        if self.added > self.buckets.len() {
            self.grow();
        }
        let index = key as usize & (self.buckets.len() - 1);
        let bucket = &mut self.buckets[index];
        // A proof is needed again, to play out the line.
        let worth = |known: &Knowledge| u64::from(known.work) << (4 * u32::from(known.most != NEVER));
        let way = bucket.iter().position(|known| known.key == key).unwrap_or_else(|| {
            let way = (0..WAYS).min_by_key(|&way| worth(&bucket[way])).unwrap_or(0);
            bucket[way] = Knowledge { key, work: 1, ..EMPTY };
            self.added += 1;
            way
        });
        &mut bucket[way]
    }

    #[cold]
    fn grow(&mut self) {
        let old = self.buckets.len();
        self.added = 0;
        if 2 * old > self.most_buckets || self.buckets.try_reserve_exact(old).is_err() {
            return;
        }
        self.buckets.extend_from_within(..);
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            bucket.iter_mut().filter(|known| known.key as usize & old != index & old).for_each(|known| *known = EMPTY);
        }
    }

    /// Keeps the mates, and forgets all else.
    pub(super) fn forget_failures(&mut self) {
        for known in self.buckets.as_flattened_mut() {
            *known = if known.most == NEVER { EMPTY } else { Knowledge { least: 0, likely_least: 0, ..*known } };
        }
    }
}
