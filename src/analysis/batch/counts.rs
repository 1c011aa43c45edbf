//! How many entries a run has answered, and how many of them as expected.

/// It is part of the format of a shard's note.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Counts {
    pub(crate) entries: u64,
    /// The entries with expected moves, and those of them in which one was found.
    pub(crate) expected: u64,
    pub(crate) found: u64,
}

impl Counts {
    pub(crate) fn add(&mut self, found: Option<bool>) {
        self.entries += 1;
        self.expected += u64::from(found.is_some());
        self.found += u64::from(found == Some(true));
    }

    pub(crate) fn summary(self) -> Option<String> {
        let Counts { found, expected, .. } = self;
        (expected > 0).then(|| format!("found the expected move in {found} of {expected} positions\n"))
    }

    pub(crate) fn plus(self, other: Counts) -> Counts {
        Counts {
            entries: self.entries.saturating_add(other.entries),
            expected: self.expected.saturating_add(other.expected),
            found: self.found.saturating_add(other.found),
        }
    }
}
