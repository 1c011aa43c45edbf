//! Which games are wanted.

use super::date::Dates;
use crate::analysis::names::folded;
use crate::board::Position;
use crate::records::Record;
use crate::rules::Outcome;
use crate::tablebase::Material;

/// A game must pass every test that is set.
#[derive(Default)]
pub(crate) struct Filter {
    /// Each is a folded text, and the tags of which one must hold it.
    texts: Vec<(String, &'static [&'static str])>,
    pub(crate) dates: Option<Dates>,
    /// Any of these will do.
    pub(crate) results: Vec<Option<Outcome>>,
    pub(crate) material: Option<Material>,
    /// Any of these will do. They are sorted.
    keys: Vec<u64>,
}

impl Filter {
    pub(crate) fn add_text(&mut self, text: &str, tags: &'static [&'static str]) {
        self.texts.push((folded(text), tags));
    }

    /// Its mirror image will do as well.
    pub(crate) fn set_positions(&mut self, positions: &[Position]) {
        self.keys = positions.iter().flat_map(|position| [position.key(), position.mirrored().key()]).collect();
        self.keys.sort_unstable();
    }

    pub(crate) fn is_set(&self) -> bool {
        !self.texts.is_empty()
            || self.dates.is_some()
            || !self.results.is_empty()
            || self.material.is_some()
            || !self.keys.is_empty()
    }

    pub(super) fn admits(&self, record: &Record) -> bool {
        let holds = |(text, tags): &(String, &[&str])| {
            tags.iter().filter_map(|tag| record.tag(tag)).any(|it| folded(it).contains(text))
        };
        self.texts.iter().all(holds)
            && self.dates.as_ref().is_none_or(|dates| record.tag("Date").is_some_and(|date| dates.contains(date)))
            && (self.results.is_empty() || self.results.contains(&record.result()))
            && self.material.is_none_or(|material| reaches(record, |position| Material::of(position).0 == material))
            && (self.keys.is_empty() || reaches(record, |position| self.keys.binary_search(&position.key()).is_ok()))
    }
}

/// Only the main line counts.
fn reaches(record: &Record, is_wanted: impl Fn(&Position) -> bool) -> bool {
    let mut position = record.start().clone();
    is_wanted(&position)
        || record.moves().any(|mv| {
            position.make(mv);
            is_wanted(&position)
        })
}
