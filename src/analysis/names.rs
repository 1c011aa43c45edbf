//! Names as different people write them.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::records::narrow;

static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let pairs = hanconv::RawDictionary::TSCharacters.iter();
    pairs.filter_map(|(traditional, simplified)| traditional.chars().next().zip(simplified.chars().next())).collect()
});

/// The same text for 胡榮華 and 胡荣华, for `吕  钦` and 吕钦, and for upper and lower case.
pub(super) fn folded(name: &str) -> String {
    let letters = name.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.map(|c| if c.is_ascii() { c } else { SIMPLIFIED.get(&c).copied().unwrap_or(c) }).collect()
}
