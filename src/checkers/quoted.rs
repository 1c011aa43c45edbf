//! Quoting a user's text in an error.

/// The start of a user's text, short and plain enough to quote in an error.
pub(super) fn quoted(text: &str) -> String {
    let mut rest = text.chars();
    let start: String = rest.by_ref().take(40).flat_map(char::escape_debug).collect();
    format!("'{start}{}'", if rest.next().is_some() { "..." } else { "" })
}
