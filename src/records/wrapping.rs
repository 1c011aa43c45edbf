//! Fitting comments and tags to what other programs read in PGN, in ways that can be undone.

use std::borrow::Cow;

/// The most characters of a comment on one line, and the fewest on a line that goes on in the next.
const COMMENT: (usize, usize) = (240, 160);
/// The most characters of a tag's value on one line, with their backslashes.
pub(super) const TAG: usize = 200;

/// vschess skips each line from its first round bracket to its last, and knows variations no better. So a variation that
/// goes on in another line has an empty one on each side of the break. This is such a break inside a comment.
pub(super) const COMMENT_SEAM: &str = "} ()\n() {";

/// Other programs take a round bracket in a comment for a variation's. These look alike, and are in GBK and Big5.
const BRACKETS: [(&str, &str); 2] = [("(", "\u{fe59}"), (")", "\u{fe5a}")];

/// Replaces brackets, and breaks long lines. A line that goes on ends with a space, which after a character beyond ASCII
/// is no part of the text. Inside a word it ends with two, and neither is.
pub(super) fn wrap(comment: &str) -> String {
    let mut out = String::new();
    for line in BRACKETS
        .iter()
        .fold(comment.to_owned(), |text, (plain, small)| text.replace(plain, small))
        .split_inclusive('\n')
    {
        let mut rest = &Vec::from_iter(line.chars())[..];
        while rest.len() > COMMENT.0 {
            let ending = |at: usize| match rest[at - 2..=at] {
                [before, ' ', _] if before.is_ascii_graphic() => "\n",
                [_, last, _] if !last.is_ascii() && !last.is_whitespace() => " \n",
                _ => "  \n",
            };
            let places = (COMMENT.1..COMMENT.0).filter(|&at| !matches!(rest[at], '[' | '\n'));
            let at = places.max_by_key(|&at| ending(at) != "  \n").unwrap_or(COMMENT.0);
            out.extend(&rest[..at]);
            out.push_str(ending(at));
            rest = &rest[at..];
        }
        out.extend(rest);
    }
    out
}

pub(super) fn unwrap(comment: &str) -> Cow<'_, str> {
    if !comment.contains(" \n")
        && !comment.contains(COMMENT_SEAM)
        && !BRACKETS.iter().any(|(_, small)| comment.contains(small))
    {
        return comment.into();
    }
    let comment = comment.replace(COMMENT_SEAM, "\n");
    let joined = |line| match str::strip_suffix(line, " \n").filter(|text| text.chars().count() + 1 >= COMMENT.1) {
        Some(text) if text.ends_with(' ') => &text[..text.len() - 1],
        Some(text) if text.ends_with(|c: char| c.is_ascii()) => &line[..text.len() + 1],
        text => text.unwrap_or(line),
    };
    let text: String = comment.split_inclusive('\n').map(joined).collect();
    BRACKETS.iter().fold(text, |text, (plain, small)| text.replace(small, plain)).into()
}

/// Whether a tag such as `Title_2` holds more of the value of the one before it.
pub(super) fn continues(name: &str, first: &str, value: &str) -> bool {
    let number = name.strip_prefix(first).and_then(|rest| rest.strip_prefix('_'));
    number.is_some_and(|number| number.parse::<usize>().is_ok()) && value.chars().nth(TAG / 3).is_some()
}
