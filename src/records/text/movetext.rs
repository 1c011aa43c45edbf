//! Parsing one game of PGN, of WXF or of a pasted list.

use super::lexer::{Context, Lexer, Token};
use super::{fen, fields};
use crate::board::{Ranks, excerpt};
use crate::records::draft::{Draft, Numbering, Written};
use crate::records::limits::{self, Limit};
use crate::records::notation::{MoveText, is_direction, kind_of_glyph, narrow};
use crate::records::{NodeId, ReadError, tags, tree, wrapping};

/// Parses a game that starts on `line`. Its first `header_lines` lines are known to hold no moves.
pub(super) fn parse(text: &str, line: usize, header_lines: usize) -> Result<Draft<'_>, ReadError> {
    let mut parser = Parser::new(Draft::new(line));
    let mut body = text;
    for number in line..line + header_lines {
        let (header, rest) = body.split_once('\n').unwrap_or((body, ""));
        parser.header_line(header.trim(), number)?;
        body = rest;
    }
    parser.body(Lexer::new(body, Context::default()), line + header_lines)
}

/// Adds the moves in `text`, which lies on one line, to the end of a draft's main line.
pub(super) fn parse_moves<'a>(draft: Draft<'a>, text: &'a str) -> Result<Draft<'a>, ReadError> {
    let (line, node) = (draft.line, draft.tree.line(NodeId::ROOT).last().unwrap_or(NodeId::ROOT));
    Parser { is_strict: true, node, ..Parser::new(Draft { numbering: Numbering::FromZero, ..draft }) }
        .body(Lexer::mid_line(text), line)
}

/// A variation that has been opened.
struct Variation {
    /// The move that it replaces, after which the outer line goes on.
    replaces: NodeId,
    line: usize,
}

struct Parser<'a> {
    draft: Draft<'a>,
    /// The last move, or the node that the next move hangs from.
    node: NodeId,
    variations: Vec<Variation>,
    /// The comments since a variation opened, until it has a move.
    introduction: Option<String>,
    /// PGN has a place for comments, so other words are damage. A pasted list has them anywhere.
    is_strict: bool,
    /// A line of prose in PGN. It is an advert if the game ends there, and damage if it goes on.
    stray: Option<ReadError>,
    follows_number: bool,
    is_over: bool,
}

impl<'a> Parser<'a> {
    fn new(draft: Draft<'a>) -> Parser<'a> {
        Parser {
            draft,
            node: NodeId::ROOT,
            variations: Vec::new(),
            introduction: None,
            is_strict: false,
            stray: None,
            follows_number: false,
            is_over: false,
        }
    }

    fn body(mut self, mut lexer: Lexer<'a>, first_line: usize) -> Result<Draft<'a>, ReadError> {
        while let Some(token) = lexer.next() {
            self.token(token, first_line + lexer.token_line)?;
        }
        if lexer.context.open_comment.is_some() {
            return Err(ReadError::new(first_line + lexer.token_line, "the comment that opens here is never closed"));
        }
        match self.variations.first() {
            Some(open) => Err(ReadError::new(open.line, "the variation that opens here is never closed")),
            None => Ok(self.draft),
        }
    }

    fn token(&mut self, token: Token<'a>, line: usize) -> Result<(), ReadError> {
        let follows_number = std::mem::replace(&mut self.follows_number, matches!(token, Token::Number(_)));
        match token {
            Token::Tag(name, _) if self.has_moves() => {
                return Err(ReadError::new(line, format!("the tag {} stands among the moves", excerpt(name))));
            }
            Token::Tag(name, value) => {
                self.is_strict = true;
                self.tag(name, &value, line)?;
            }
            Token::Comment(text) => self.comment(&wrapping::unwrap(text)),
            Token::Number(_) | Token::Start | Token::End => {}
            Token::Move(mv, text) => self.play(Written { mv, text, line })?,
            Token::Glyph(glyph) if self.node != NodeId::ROOT && self.introduction.is_none() => {
                self.draft.tree.notes_mut(self.node).glyphs.push(glyph);
            }
            Token::Glyph(_) => {}
            Token::Open => self.open(line)?,
            Token::Close => self.close(line)?,
            Token::Result(result) if self.variations.is_empty() => {
                self.stray.take().map_or(Ok(()), Err)?;
                self.draft.add_result(result, line);
                self.is_over = true;
            }
            Token::Result(_) => {}
            Token::Word(text) if self.is_over => self.comment(text),
            Token::Word(text) if self.is_strict || follows_number || resembles_move(text) => {
                self.play(Written { mv: MoveText::Unreadable, text, line })?;
            }
            Token::Word(text) => self.comment(text),
            Token::Prose(text) => self.prose(text, line, follows_number)?,
        }
        Ok(())
    }

    fn has_moves(&self) -> bool {
        self.draft.tree.first_child(NodeId::ROOT).is_some()
    }

    fn prose(&mut self, prose: &'a str, line: usize, follows_number: bool) -> Result<(), ReadError> {
        let text = prose.split_whitespace().next().unwrap_or_default();
        let is_whole_line = text.len() == prose.trim_end().len();
        let is_among_moves = || prose.split_whitespace().any(|word| MoveText::scan(word).is_some());
        if follows_number
            || resembles_move(text) && is_whole_line
            || (self.is_strict || resembles_move(text)) && is_among_moves()
        {
            return self.play(Written { mv: MoveText::Unreadable, text, line });
        }
        if !self.has_moves() || fields::field(prose).is_some_and(|(name, _)| name == "Result") {
            self.header_line(prose, line)?;
        } else if self.is_strict {
            self.stray.get_or_insert_with(|| ReadError::new(line, format!("'{}' is not a move", excerpt(text))));
        } else {
            self.comment(prose);
        }
        Ok(())
    }

    fn header_line(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        match (fields::field(text), fields::key_and_value(text)) {
            (Some((_, "")), _) | (None, Some((_, ""))) => {}
            (Some((name, value)), _) => self.tag(name, value, line)?,
            _ if text.starts_with(['#', '`']) => {}
            _ if fen::find(text).is_some() => self.tag("FEN", text, line)?,
            _ => self.comment(text),
        }
        Ok(())
    }

    fn tag(&mut self, name: &str, value: &str, line: usize) -> Result<(), ReadError> {
        let draft = &mut self.draft;
        if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
            (draft.setup, draft.side_is_certain) = fen::parse(value).map_err(|cause| ReadError::new(line, cause))?;
            draft.setup_line = line;
        } else if name.eq_ignore_ascii_case("Result") {
            draft.state_result(value, line);
        } else if name == "Format" && ["ICCS", "SAN"].contains(&value) {
            draft.numbering = Numbering::Declared(if value == "SAN" { Ranks::FromOne } else { Ranks::FromZero });
        } else if let Some((_, whole)) =
            draft.tags.last_mut().filter(|(first, whole)| wrapping::continues(name, first, whole))
        {
            whole.push_str(&value.replace(char::is_control, " "));
        } else if !tags::is_derived(name) {
            // Programs made for chess call Red White.
            draft.tags.push((if name == "White" { "Red" } else { name }.to_owned(), tags::one_line(value)));
        }
        Ok(())
    }

    fn comment(&mut self, text: &str) {
        match &mut self.introduction {
            Some(introduction) => tree::append(introduction, text),
            None => self.draft.tree.add_comment(self.node, text),
        }
    }

    fn play(&mut self, written: Written<'a>) -> Result<(), ReadError> {
        self.stray.take().map_or(Ok(()), Err)?;
        if self.is_over {
            return Err(ReadError::new(written.line, format!("{} comes after the result", excerpt(written.text))));
        }
        self.node = self.draft.tree.push(self.node, written);
        if let Some(introduction) = self.introduction.take().filter(|text| !text.is_empty()) {
            self.draft.tree.notes_mut(self.node).introduction = introduction;
        }
        Ok(())
    }

    fn open(&mut self, line: usize) -> Result<(), ReadError> {
        if self.variations.len() == limits::VARIATION_DEPTH {
            return Err(Limit::VariationDepth.exceeded(line));
        }
        let parent = self.draft.tree.parent(self.node).filter(|_| self.introduction.is_none());
        let parent = parent.ok_or_else(|| ReadError::new(line, "a variation opens with no move for it to replace"))?;
        self.variations.push(Variation { replaces: self.node, line });
        (self.node, self.introduction) = (parent, Some(String::new()));
        Ok(())
    }

    fn close(&mut self, line: usize) -> Result<(), ReadError> {
        let variation = self.variations.pop().ok_or_else(|| ReadError::new(line, "')' closes no variation"))?;
        self.node = variation.replaces;
        if let Some(text) = self.introduction.take() {
            self.comment(&text);
        }
        Ok(())
    }
}

/// Whether a word that is no move is so like one that it must be a damaged move, and no comment.
fn resembles_move(word: &str) -> bool {
    let glyphs: Vec<char> = word.chars().take(7).map(narrow).collect();
    let is_numeral = |c: &char| c.is_ascii_digit() || "一二三四五六七八九十".contains(*c);
    let is_piece = |c: &char| kind_of_glyph(*c).is_some();
    match glyphs.as_slice() {
        [first, second, ..] if glyphs.len() <= 5 && !first.is_ascii() => {
            let has_mover = is_piece(first) && is_numeral(second) || "前中后後".contains(*first) && is_piece(second);
            let has_step = glyphs.array_windows().any(|[one, next]| is_direction(*one) && is_numeral(next));
            has_mover || has_step || glyphs.contains(&char::REPLACEMENT_CHARACTER)
        }
        [first, ..] if glyphs.len() <= 6 => first.is_ascii_alphabetic() && glyphs.iter().any(char::is_ascii_digit),
        _ => false,
    }
}
