//! With the `tune` feature, the search's constants as options.

use crate::search::Tunable;

pub(super) fn advertisements() -> impl Iterator<Item = String> {
    Tunable::all().iter().map(|tunable| {
        format!("option name {} type spin default {} min 0 max {}", tunable.name, tunable.default, tunable.most())
    })
}

/// Obeys `name NAME value VALUE` if that is one of them.
pub(super) fn set(text: &[u8]) -> Option<()> {
    let (name, value) = str::from_utf8(text).ok()?.strip_prefix("name ")?.split_once(" value ")?;
    Tunable::all().iter().find(|tunable| tunable.name == name)?.set(value.parse().ok()?);
    Some(())
}
