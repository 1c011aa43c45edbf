//! The headers of games: PGN's tags, WXF's keyword lines, and the `key：value` lines of pasted lists.

use crate::records::tags;

/// Lines past the first that a tag's value may run to.
const CONTINUATION_LINES: usize = 8;

/// The name and value of the tag at the start of `text`, and its length in bytes.
///
/// Real files leave quotes and backslashes unescaped, and break lines inside a value.
pub(super) fn scan_tag(text: &str) -> Option<(&str, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let name = &inside[..inside.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')?];
    let quoted = inside[name.len()..].trim_start_matches([' ', '\t', '\u{a0}']);
    let body = quoted.strip_prefix(['"', '“', '”']).filter(|_| !name.is_empty())?;
    let (value, rest) = split_value(body, !quoted.starts_with('"'));
    Some((name, unescape(value), text.len() - rest.len()))
}

fn split_value(body: &str, has_curly_quotes: bool) -> (&str, &str) {
    let (mut escaped_end, mut first_line_end, mut lines, mut is_escaped) = (None, None, 0, false);
    for (at, c) in body.char_indices() {
        let after = &body[at + c.len_utf8()..];
        match c {
            '"' | '”' if c == '"' || has_curly_quotes => match after.trim_start_matches(' ').strip_prefix(']') {
                Some(rest) if is_escaped => escaped_end = Some((&body[..at], rest)),
                Some(rest) => return (&body[..at], rest),
                None => {}
            },
            '\n' => {
                first_line_end.get_or_insert(at);
                lines += 1;
                if escaped_end.is_some() || lines > CONTINUATION_LINES || after.starts_with('[') {
                    break;
                }
            }
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    escaped_end.unwrap_or_else(|| {
        let (value, rest) = body.split_at(first_line_end.unwrap_or(body.len()));
        (value.trim_end().trim_end_matches([']', '"']), rest)
    })
}

fn unescape(value: &str) -> String {
    let mut chars = value.chars().peekable();
    let mut plain = String::with_capacity(value.len());
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|&next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c));
    }
    plain
}

/// The key and value of a line such as `红方：胡荣华`, whether the key is a known one or not.
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    const LONGEST_KEY: usize = 16;
    let (at, colon) = line.char_indices().take(LONGEST_KEY).find(|&(_, c)| matches!(c, ':' | '：'))?;
    Some((line[..at].trim(), line[at + colon.len_utf8()..].trim()))
}

/// The PGN name and the value of a header line, such as `红方：胡荣华` or WXF's `RED  Hu Ronghua;;;`.
pub(super) fn field(line: &str) -> Option<(&'static str, &str)> {
    let line = line.trim();
    let labelled = key_and_value(line).and_then(|(key, value)| Some((tags::standard_name(key)?, value)));
    labelled.or_else(|| {
        let (keyword, value) = line.split_at(line.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(line.len()));
        let name = tags::standard_name(keyword).filter(|_| value.is_empty() || value.starts_with([' ', '\t']))?;
        Some((name, value.trim_end_matches([';', ' ']).trim()))
    })
}
