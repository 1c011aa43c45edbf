//! Checking that some files are all the shards of one run, each once, finished and unchanged.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::Value;

use super::{Note, Settings, Sidecar, assume_programs, difference};

/// Each file in the order of its shard, with what merging must know of it. Or else all that is wrong.
pub(crate) fn verify_shards(files: &[PathBuf]) -> Result<Vec<(PathBuf, Value)>, Vec<String>> {
    let (mut noted, mut problems) = (Vec::new(), Vec::new());
    for file in files {
        match read_note(file) {
            Ok(note) => noted.push((file, identity(&note), note)),
            Err(error) => problems.push(format!("{error:#}")),
        }
    }
    let mut programs = Settings::new();
    for (_, identity, _) in &noted {
        assume_programs(&mut programs, identity);
    }
    for (_, identity, _) in &mut noted {
        assume_programs(identity, &programs);
    }
    // The run that is meant is that of most of the files, or of the first if there is a tie.
    let mut votes: HashMap<&Settings, usize> = HashMap::new();
    for (_, identity, note) in &noted {
        *votes.entry(identity).or_default() += usize::from(note.ending.is_some());
    }
    let Some((model_file, model, note)) = noted.iter().rev().max_by_key(|(_, identity, _)| votes[identity]) else {
        return Err(problems);
    };
    let (model_name, model, count) = (model_file.display().to_string(), model.clone(), note.shard.count());

    let (mut present, mut parts) = (BTreeMap::<u64, &PathBuf>::new(), BTreeMap::new());
    for (file, mut identity, Note { shard, ending, .. }) in noted {
        let name = file.display();
        if let (None, Some(extent)) = (&ending, model.get(EXTENT)) {
            identity.insert(EXTENT.into(), extent.clone());
        }
        if let Some((setting, own, usual)) = difference(&identity, &model) {
            problems.push(format!("{name} is of another run than {model_name}: {setting} is '{own}', not '{usual}'"));
        } else if let Some(twin) = present.insert(shard.number(), file) {
            problems.push(format!("shard {shard} is repeated: {} and {name}", twin.display()));
        } else if let Some(ending) = ending {
            match ending.vouches_for(file) {
                Ok(true) => drop(parts.insert(shard.number(), (file.clone(), ending.work))),
                Ok(false) => problems.push(format!("{name} has been cut short or changed since shard {shard} ended")),
                Err(error) => problems.push(format!("{name}: {error}")),
            }
        } else {
            problems.push(format!("{name}: shard {shard} is unfinished; let it end, or resume it"));
        }
    }
    problems.extend(absentees(present.into_keys(), count));
    if problems.is_empty() { Ok(parts.into_values().collect()) } else { Err(problems) }
}

const EXTENT: &str = "the work";

fn read_note(file: &Path) -> anyhow::Result<Note> {
    let name = file.display();
    ensure!(file.metadata().with_context(|| name.to_string())?.is_file(), "{name}: it is not a file");
    let note = Sidecar::SHARD.path(file);
    Note::of(file)?.with_context(|| format!("{name} is not known to be a shard: there is no {}", note.display()))
}

/// All that the shards of one run have in common.
fn identity(note: &Note) -> Settings {
    let mut identity = note.settings.clone();
    identity.insert("the number of shards".into(), note.shard.count().to_string());
    identity.extend(note.ending.as_ref().map(|ending| (EXTENT.into(), ending.extent.clone())));
    identity
}

/// The missing numbers, written as a scheduler takes them. `present` must rise.
fn absentees(present: impl Iterator<Item = u64>, count: u64) -> Option<String> {
    let (mut gaps, mut next) = (Vec::new(), 1);
    for number in present.chain([count + 1]) {
        match number - next {
            0 => {}
            1 => gaps.push(next.to_string()),
            _ => gaps.push(format!("{next}-{}", number - 1)),
        }
        next = number + 1;
    }
    match &gaps[..] {
        [] => None,
        [only] if !only.contains('-') => Some(format!("shard {only}/{count} is missing")),
        _ => Some(format!("shards {} of {count} are missing", gaps.join(","))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_shards_are_given_as_ranges() {
        assert_eq!(absentees([1, 2].into_iter(), 2), None);
        assert_eq!(absentees([1, 3].into_iter(), 3).unwrap(), "shard 2/3 is missing");
        assert_eq!(absentees([2, 3, 6].into_iter(), 9).unwrap(), "shards 1,4-5,7-9 of 9 are missing");
    }
}
