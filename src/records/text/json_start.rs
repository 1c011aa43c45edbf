//! Telling JSON by its first characters.

/// Whether a text starts as an object or an array of rows does, and as no PGN comment or tag.
pub(super) fn starts(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let after = |opener: char| text.strip_prefix(opener).map(str::trim_start);
    let has_key = |rest: &str| {
        rest.strip_prefix('"')
            .and_then(|key| key.split_once('"'))
            .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
    };
    after('{').is_some_and(has_key) || after('[').is_some_and(|rest| rest.starts_with(['{', '"', ']']))
}
