//! What the long runs of `analyze`, `solve`, `match` and `train selfplay` share: files that hold only whole records,
//! settings that must not change, and shards. `docs/cluster.md` has the user's side.

mod digest;
mod files;
mod note;
pub(crate) mod output;
mod pool;
mod roll_call;
mod shard;
pub(crate) mod stats;

use std::collections::BTreeMap;

pub(crate) use digest::Digest;
pub(crate) use files::{append_whole, beside, is_stream, read_sparingly};
pub(crate) use note::{Ending, Note};
pub(crate) use pool::{map_in_order, on_threads};
pub(crate) use roll_call::roll_call;
pub(crate) use shard::Shard;

/// What shapes a run's results, by names that can stand in a message.
pub(crate) type Settings = BTreeMap<String, String>;

/// The name of the first setting that differs, and its value in each.
pub(crate) fn difference<'a>(one: &'a Settings, other: &'a Settings) -> Option<(&'a str, &'a str, &'a str)> {
    let name = one.keys().chain(other.keys()).find(|&name| one.get(name) != other.get(name))?;
    let value = |settings: &'a Settings| settings.get(name).map_or("not set", String::as_str);
    Some((name, value(one), value(other)))
}

#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Ok(shard) = text.parse::<Shard>() {
        assert!(shard.owns(shard.item(1)) && shard.to_string().parse() == Ok(shard));
    }
    // The fuzzer should not have to find the first line.
    for text in [text.to_string(), format!("hanxin-shard 1\n{text}")] {
        let _ = Note::<serde_json::Value>::parse(text.as_bytes());
    }
}
