//! What shapes a run's results, and so must not change when it resumes or its shards are merged.

use std::collections::BTreeMap;

/// By names that can stand in a message.
pub(crate) type Settings = BTreeMap<String, String>;

/// It is recorded and never compared, so that a run can outlast an upgrade.
pub(super) const VERSION: &str = "Hanxin's version";

/// The name of the first setting that differs, and its value in each.
pub(crate) fn difference<'a>(one: &'a Settings, other: &'a Settings) -> Option<(&'a str, &'a str, &'a str)> {
    let name = one.keys().chain(other.keys()).find(|&name| name != VERSION && one.get(name) != other.get(name))?;
    let value = |settings: &'a Settings| settings.get(name).map_or("not set", String::as_str);
    Some((name, value(one), value(other)))
}

/// How the names of the settings start that say which programs played. Release 0.1.0 recorded none.
pub(crate) const PROGRAM: &str = "the program of ";

/// Takes the programs that `settings` has no record of to be those of `other`. Returns whether there were any.
pub(crate) fn assume_programs(settings: &mut Settings, other: &Settings) -> bool {
    let count = settings.len();
    for (name, program) in other.iter().filter(|(name, _)| name.starts_with(PROGRAM)) {
        settings.entry(name.clone()).or_insert_with(|| program.clone());
    }
    settings.len() > count
}
