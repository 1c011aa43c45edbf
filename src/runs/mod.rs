//! What long runs share: one checked `Output`, one `Journal` to resume from, one ordered pool of threads, and shards.
//! `docs/cluster.md` has the user's side.

mod claim;
mod digest;
mod files;
mod inputs;
mod journal;
mod note;
mod observer;
mod other_engine;
mod output;
mod pool;
mod replace;
mod seal;
mod settings;
mod shard;
mod sidecar;
pub(crate) mod stats;
mod verify_shards;

pub(crate) use digest::Digest;
pub(crate) use files::read_sparingly;
pub(crate) use inputs::{Entries, Inputs, Source};
pub(crate) use journal::Journal;
pub(crate) use note::{Note, ShardRun, measure};
pub(crate) use observer::Observer;
pub(crate) use other_engine::{Analyst, OtherEngine, Thought};
pub(crate) use output::{Output, Own};
pub(crate) use pool::{Order, map_in_order, map_scoped, on_threads};
pub(crate) use replace::{is_draft, replace, replace_privately, replace_with};
pub(crate) use seal::Seal;
pub(crate) use settings::{PROGRAM, Settings, assume_programs, difference};
pub(crate) use shard::Shard;
pub(crate) use sidecar::Sidecar;
pub(crate) use verify_shards::verify_shards;

#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Ok(shard) = text.parse::<Shard>() {
        assert!(shard.owns(shard.item(1)) && shard.to_string().parse() == Ok(shard));
    }
    assert_ne!(Seal::of(Seal::apply(format!("{}{text}", Seal::BLANK)).as_bytes()), Seal::Broken);
    // The fuzzer should not have to find the first line.
    for text in [text.to_string(), format!("hanxin-shard 1\n{text}")] {
        let _ = Note::parse(text.as_bytes());
    }
}
