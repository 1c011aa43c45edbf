//! The tokens of PGN, of WXF files and of pasted move lists, which are one language with three accents.

use super::fields::scan_tag;
use crate::records::notation::{GLYPHS, MoveText, narrow};
use crate::records::result;
use crate::records::wrapping::COMMENT_SEAM;
use crate::rules::Outcome;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    Number(u32),
    Move(MoveText, &'a str),
    Glyph(u8),
    Open,
    Close,
    Result(Option<Outcome>),
    /// WXF's `START{`.
    Start,
    /// WXF's `}END`.
    End,
    /// A line that starts with none of the above.
    Prose(&'a str),
    /// Anything else.
    Word(&'a str),
}

/// What the lexer carries from one line to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// What will close the comment that the text ended in.
    pub(super) open_comment: Option<&'static str>,
    /// Tags show that this is PGN, in which `;` starts a comment and `*` is a result.
    pub(super) has_tags: bool,
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    pub(super) context: Context,
    /// How many line ends come before the last token.
    pub(super) token_line: usize,
    line: usize,
    is_at_margin: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, context: Context) -> Lexer<'a> {
        Lexer { rest: text, context, token_line: 0, line: 0, is_at_margin: true }
    }

    /// A lexer for text that starts in the middle of a line, where there can be no prose.
    pub(super) fn mid_line(text: &'a str) -> Lexer<'a> {
        Lexer { is_at_margin: false, ..Lexer::new(text, Context::default()) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// As `take`, for text that may span lines.
    fn take_lines(&mut self, length: usize) -> &'a str {
        let taken = self.take(length);
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count();
        taken
    }

    fn take_rest_of_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn comment(&mut self, opener: usize, closer: &'static str) -> Token<'a> {
        self.take(opener);
        let end =
            self.rest.match_indices(closer).map(|(at, _)| at).find(|&at| !self.rest[at..].starts_with(COMMENT_SEAM));
        let text = self.take_lines(end.unwrap_or(self.rest.len()));
        self.take(end.map_or(0, |_| closer.len()));
        self.context.open_comment = end.is_none().then_some(closer);
        Token::Comment(text)
    }

    /// The token that starts with `first`, or `None` if what was taken means nothing.
    fn token(&mut self, first: char, is_at_margin: bool) -> Option<Token<'a>> {
        let (word, after) = (word(self.rest), &self.rest[first.len_utf8()..]);
        let is_list = !self.context.has_tags;
        let (token, length) = if let Some(result) = result::announced(word) {
            // Lists mark annotated moves with a star.
            ((result.is_some() || !is_list).then_some(Token::Result(result)), word.len())
        } else if let Some((mv, length)) = MoveText::scan(self.rest) {
            (Some(Token::Move(mv, &self.rest[..length])), length)
        } else if let Some((number, length)) = move_number(self.rest) {
            (Some(Token::Number(number)), length)
        } else {
            match narrow(first) {
                '{' if first == '{' => return Some(self.comment(1, "}")),
                '/' if self.rest.starts_with("/*") => return Some(self.comment(2, "*/")),
                '}' => match after.trim_start_matches(' ').strip_prefix("END") {
                    Some(rest) => (Some(Token::End), self.rest.len() - rest.len()),
                    None => (None, first.len_utf8()),
                },
                ';' if first == ';' && !(is_list && starts_play(after)) => {
                    return Some(Token::Comment(&self.take_rest_of_line()[1..]));
                }
                '#' | '%' | '`' if is_at_margin => (None, self.rest.find('\n').unwrap_or(self.rest.len())),
                '(' => match remark(after) {
                    Some((text, length)) => (Some(Token::Comment(text)), first.len_utf8() + length),
                    None => (Some(Token::Open), first.len_utf8()),
                },
                ')' => (Some(Token::Close), first.len_utf8()),
                '!' | '?' => {
                    let marks = self.rest.chars().take(2).take_while(|&c| matches!(narrow(c), '!' | '?'));
                    let glyph = GLYPHS.iter().position(|glyph| glyph.chars().eq(marks.clone().map(narrow)));
                    (glyph.map(|index| Token::Glyph(index as u8 + 1)), marks.map(char::len_utf8).sum())
                }
                '$' if count_digits(after) > 0 => (
                    after[..count_digits(after)].parse().ok().map(Token::Glyph),
                    first.len_utf8() + count_digits(after),
                ),
                '.' | '…' | ',' | ';' | '、' | '。' | '*' => (None, first.len_utf8()),
                _ => return self.header_or_text(word, first, is_at_margin),
            }
        };
        self.take(length);
        token
    }

    fn header_or_text(&mut self, word: &'a str, first: char, is_at_margin: bool) -> Option<Token<'a>> {
        if let Some((name, value, length)) = scan_tag(self.rest) {
            self.take_lines(length);
            self.context.has_tags = true;
            return Some(Token::Tag(name, value));
        }
        let start = self.rest.strip_prefix("START").and_then(|rest| rest.trim_start_matches(' ').strip_prefix('{'));
        if let Some(rest) = start {
            self.rest = rest;
            return Some(Token::Start);
        }
        // Signs stand for check, for an opinion of the position, or in a rule drawn across the page.
        if word == "moves" || !word.is_empty() && word.chars().all(|c| "+-=#/_~±∓∞".contains(narrow(c))) {
            self.take(word.len());
            return None;
        }
        Some(if is_at_margin {
            Token::Prose(self.take_rest_of_line())
        } else {
            Token::Word(self.take(word.len().max(first.len_utf8())))
        })
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(closer) = self.context.open_comment.filter(|_| !self.rest.is_empty()) {
            self.is_at_margin = false;
            return Some(self.comment(0, closer));
        }
        loop {
            let first = self.rest.chars().next()?;
            if is_space(first) {
                self.take(first.len_utf8());
                self.line += usize::from(first == '\n');
                self.is_at_margin |= first == '\n';
                continue;
            }
            self.token_line = self.line;
            let is_at_margin = std::mem::take(&mut self.is_at_margin);
            if let Some(token) = self.token(first, is_at_margin) {
                return Some(token);
            }
        }
    }
}

pub(super) fn starts_with_move(cell: &str) -> bool {
    let first = Lexer::mid_line(cell).find(|token| !matches!(token, Token::Number(_)));
    matches!(first, Some(Token::Move(mv, _)) if !mv.may_be_label())
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// The start of `text` up to a space or a bracket. It is cut short, so that no text is scanned over and over.
fn word(text: &str) -> &str {
    const LONGEST: usize = 48;
    let ends = |c: char| {
        is_space(c) || matches!(c, '{' | '}' | '(' | ')' | '（' | '）' | ',' | '，' | ';' | '。' | '!' | '！')
    };
    &text[..text.char_indices().find(|&(at, c)| at >= LONGEST || ends(c)).map_or(text.len(), |(at, _)| at)]
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The number at the start of `12.`, `12、`, `第12回合：` or, if a move follows, `12`; and its length in bytes.
fn move_number(text: &str) -> Option<(u32, usize)> {
    let digits = text.trim_prefix('第');
    let (mut number, mut rest) = (None, digits);
    for (at, c) in digits.char_indices().take(7) {
        let Some(digit) = narrow(c).to_digit(10) else { break };
        (number, rest) = (Some(number.unwrap_or(0) * 10 + digit), &digits[at + c.len_utf8()..]);
    }
    let number = number?;
    let rest = rest.trim_prefix("回合");
    let has_stop = rest.starts_with(['.', '．', '、', '…']);
    let rest = rest.trim_prefix(['.', '．', '、', '…', ':', '：']);
    let is_number = has_stop && !rest.starts_with(|c: char| c.is_ascii_digit())
        || MoveText::scan(rest.trim_start_matches([' ', '\t', '\u{3000}'])).is_some();
    is_number.then_some((number, text.len() - rest.len()))
}

/// Whether a move, a move number or a bracket comes next.
fn starts_play(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '\u{3000}']);
    text.starts_with(['{', '(', '.', '…', '$']) || MoveText::scan(text).is_some() || move_number(text).is_some()
}

/// The words in brackets that are no variation, as in `(红优)`, and their length with the closing bracket.
fn remark(text: &str) -> Option<(&str, usize)> {
    const LONGEST: usize = 300;
    let is_end = |c: char| matches!(c, '(' | ')' | '（' | '）' | '{' | '\n');
    let (at, end) = (!starts_play(text)).then(|| text.char_indices().take(LONGEST).find(|&(_, c)| is_end(c)))??;
    (narrow(end) == ')').then(|| (&text[..at], at + end.len_utf8()))
}
