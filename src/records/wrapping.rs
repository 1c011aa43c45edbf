//! Keeping PGN's lines under 255 characters, in a way that can be undone.

use std::borrow::Cow;

/// The most characters of a comment on one line, and the fewest on a line that goes on in the next.
const COMMENT: (usize, usize) = (240, 160);
/// The most characters of a tag's value on one line, with their backslashes.
pub(super) const TAG: usize = 200;

/// Breaks long lines. A line that goes on ends with a space, which after a character beyond ASCII is no part of the text.
pub(super) fn wrap(comment: &str) -> String {
    let mut out = String::new();
    for line in comment.split_inclusive('\n') {
        let mut rest = &Vec::from_iter(line.chars())[..];
        while rest.len() > COMMENT.0 {
            let is_break = |&at: &usize| match rest[at - 2..=at] {
                [.., '[' | '\n'] => false,
                [before, ' ', _] => before.is_ascii_graphic(),
                [_, last, _] => !last.is_ascii() && !last.is_whitespace(),
                _ => false,
            };
            let at = (COMMENT.1..COMMENT.0).rev().find(is_break);
            let (start, later) = rest.split_at(at.unwrap_or(COMMENT.0));
            out.extend(start);
            out.push_str(if at.is_none() || out.ends_with(' ') { "\n" } else { " \n" });
            rest = later;
        }
        out.extend(rest);
    }
    out
}

pub(super) fn unwrap(comment: &str) -> Cow<'_, str> {
    if !comment.contains(" \n") {
        return comment.into();
    }
    let joined = |line| match str::strip_suffix(line, " \n").filter(|text| text.chars().count() + 1 >= COMMENT.1) {
        Some(text) if text.ends_with(|c: char| c.is_ascii()) => &line[..text.len() + 1],
        text => text.unwrap_or(line),
    };
    comment.split_inclusive('\n').map(joined).collect::<String>().into()
}

/// Whether a tag such as `Title_2` holds more of the value of the one before it.
pub(super) fn continues(name: &str, first: &str, value: &str) -> bool {
    let number = name.strip_prefix(first).and_then(|rest| rest.strip_prefix('_'));
    number.is_some_and(|number| number.parse::<usize>().is_ok()) && value.chars().nth(TAG / 3).is_some()
}
