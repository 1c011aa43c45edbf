//! Games that have the same start and the same main line.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::records::Entry;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duplicates {
    Keep,
    Drop,
    /// They are named, and no game is written.
    List,
}

#[derive(Default)]
pub(super) struct Seen {
    /// The file and the number of the first game with each pair of hashes.
    games: HashMap<[u64; 2], (Rc<str>, usize)>,
    file: Rc<str>,
}

impl Seen {
    /// Where the same game was first met, if it has been.
    pub(super) fn earlier(&mut self, entry: &Entry) -> Option<(Rc<str>, usize)> {
        let mut hasher = DefaultHasher::new();
        entry.record().moves().for_each(|mv| mv.bits().hash(&mut hasher));
        let key = [entry.record().start().key(), hasher.finish()];
        if *self.file != *entry.file() {
            self.file = entry.file().into();
        }
        let earlier = self.games.get(&key).cloned();
        self.games.entry(key).or_insert_with(|| (Rc::clone(&self.file), entry.number()));
        earlier
    }
}
