//! The positions that a run is asked about.

use std::sync::{Arc, Mutex, PoisonError};

use crate::analysis::At;
use crate::board::Move;
use crate::records::{Entry, ReadError};
use crate::rules::Game;
use crate::runs::{Digest, Inputs, Shard};

pub(super) type Queries = Box<dyn Iterator<Item = Result<Query, ReadError>> + Send>;

/// One position of an entry's main line.
pub(super) struct Query {
    pub(super) entry: Arc<Entry>,
    pub(super) ply: usize,
    /// Whether it is the entry's first, and so tells of the entry's damage.
    is_first: bool,
}

impl Query {
    /// Those of one shard, or all. A shard reads the others' too, and leaves in `digest` which input it was.
    pub(super) fn all(inputs: &Inputs, at: At, shard: Option<Shard>, digest: Arc<Mutex<Digest>>) -> Queries {
        let queries = inputs.entries().flat_map(move |entry| {
            if shard.is_some() {
                digest.lock().unwrap_or_else(PoisonError::into_inner).add(&entry);
            }
            let (plies, entry) = (entry.as_ref().map_or(0..=0, |entry| at.plies(entry)), entry.map(Arc::new));
            let first = *plies.start();
            plies.map(move |ply| entry.clone().map(|entry| Query { entry, ply, is_first: ply == first }))
        });
        let is_ours = move |(query, index): &(Result<Query, ReadError>, u64)| {
            query.as_ref().is_err_and(ReadError::is_fatal) || shard.is_none_or(|shard| shard.owns(*index))
        };
        Box::new(queries.zip(0..).filter(is_ours).map(|(query, _)| query))
    }

    pub(super) fn game(&self) -> Game {
        self.entry.record().game_to(self.ply)
    }

    pub(super) fn later_moves(&self) -> impl Iterator<Item = Move> {
        self.entry.record().moves().skip(self.ply)
    }

    pub(super) fn flaws(&self) -> &[ReadError] {
        if self.is_first { self.entry.flaws() } else { &[] }
    }

    pub(super) fn warnings(&self) -> &[ReadError] {
        if self.is_first { self.entry.warnings() } else { &[] }
    }
}
