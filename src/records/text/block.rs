//! Gathering the lines of one game, and telling where it ends.

use super::kind::Kind;
use super::lexer::{Context, Lexer, Token};
use super::lines::{Line, Lines, Passage};
use super::{cbf, che, dhtmlxq, fields, movetext, pfc};
use crate::records::draft::Draft;
use crate::records::limits::{self, Limit};
use crate::records::{Entry, NodeId, ReadError};

/// Where a line stands to the game before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Boundary {
    Inside,
    /// The line is the game's last.
    After,
    /// The line starts something else.
    Before,
}

enum Syntax {
    Moves(Progress),
    DhtmlXq { is_open: bool },
    Cbf { is_open: bool },
    Pfc { depth: isize },
    Che { left: usize },
}

pub(super) struct Block {
    syntax: Syntax,
    line: usize,
    header_lines: usize,
    /// `None` once the game has been refused, while the rest of it is passed over.
    passage: Option<Passage>,
}

impl Block {
    /// Begins a game whose next line is of `kind` and numbered `line`, after any `header` lines.
    pub(super) fn new(kind: Kind, line: usize, header: &[Line]) -> Block {
        let keys = header.iter().filter_map(|line| match Kind::of(&line.text) {
            Kind::Position => Some("FEN"),
            _ => fields::field(&line.text).map(|(name, _)| name),
        });
        let syntax = match kind {
            Kind::DhtmlXq => Syntax::DhtmlXq { is_open: false },
            Kind::Cbf => Syntax::Cbf { is_open: false },
            Kind::Pfc => Syntax::Pfc { depth: 0 },
            Kind::Che(left) => Syntax::Che { left },
            _ => Syntax::Moves(Progress { keys: keys.collect(), ..Progress::default() }),
        };
        let mut passage = Passage::default();
        header.iter().for_each(|line| passage.push(line));
        let first_line = header.first().map_or(line, |first| first.number);
        Block { syntax, line: first_line, header_lines: line - first_line, passage: Some(passage) }
    }

    pub(super) fn boundary(&mut self, line: &Line) -> Boundary {
        let (is_open, opens, closes) = match &mut self.syntax {
            Syntax::Moves(progress) => return progress.boundary(line),
            Syntax::DhtmlXq { is_open } => (is_open, dhtmlxq::opens(&line.text), dhtmlxq::closes(&line.text)),
            Syntax::Cbf { is_open } => (is_open, line.text.starts_with(cbf::OPENER), line.text.contains(cbf::CLOSER)),
            Syntax::Pfc { depth: 1.. } if pfc::opens(&line.text) => return Boundary::Before,
            Syntax::Pfc { depth } => {
                *depth += pfc::depth_change(&line.text);
                return if *depth > 0 { Boundary::Inside } else { Boundary::After };
            }
            Syntax::Che { .. } if !che::is_numbers(&line.text) => return Boundary::Before,
            Syntax::Che { left } => {
                *left = left.saturating_sub(che::count(&line.text));
                return if *left > 0 { Boundary::Inside } else { Boundary::After };
            }
        };
        match opens && std::mem::replace(is_open, true) {
            true => Boundary::Before,
            false if closes => Boundary::After,
            false => Boundary::Inside,
        }
    }

    /// Adds a line. An error refuses the game, and is given once.
    pub(super) fn push(&mut self, line: &Line) -> Result<(), ReadError> {
        let Some(passage) = &mut self.passage else { return Ok(()) };
        passage.push(line);
        let error = match passage.len() {
            _ if line.is_too_long => Limit::Line.exceeded(line.number),
            size if size > limits::RECORD_BYTES => Limit::Record.exceeded(self.line),
            _ => return Ok(()),
        };
        self.passage = None;
        Err(error)
    }

    /// The game, or `None` if it was refused already or is nothing but a comment.
    pub(super) fn finish(self, lines: &mut Lines) -> Option<Result<Entry, ReadError>> {
        let text = lines.decode(self.passage?);
        let draft = match self.syntax {
            Syntax::DhtmlXq { .. } => dhtmlxq::parse(&text, self.line).transpose()?,
            Syntax::Cbf { .. } => cbf::parse(&text, self.line),
            Syntax::Pfc { .. } => pfc::parse(&text, self.line),
            Syntax::Che { .. } => che::parse(&text, self.line),
            Syntax::Moves(progress) => {
                let is_game = |draft: &Draft| {
                    progress.context.has_tags
                        || progress.keys.contains(&"FEN")
                        || progress.has_begun
                        || draft.tree.first_child(NodeId::ROOT).is_some()
                };
                movetext::parse(&text, self.line, self.header_lines)
                    .map(|draft| Some(draft).filter(is_game))
                    .transpose()?
            }
        };
        Some(draft.and_then(Draft::resolve))
    }
}

/// How far a game of PGN, of WXF or of a pasted list has got.
#[derive(Default)]
struct Progress {
    context: Context,
    first_tag: Option<String>,
    /// The header fields so far.
    keys: Vec<&'static str>,
    lines: usize,
    has_begun: bool,
    variations: usize,
    /// The last move number outside variations.
    number: u32,
}

impl Progress {
    fn boundary(&mut self, line: &Line) -> Boundary {
        if self.context.open_comment.is_some() && self.ends_unclosed_comment(line) {
            return Boundary::Before;
        }
        self.lines += 1;
        let mut lexer = Lexer::new(&line.text, self.context);
        let mut boundary = Boundary::Inside;
        for (index, token) in lexer.by_ref().enumerate() {
            if index == 0 && self.starts_another(&token, &line.text) && self.lines > 1 {
                return Boundary::Before;
            }
            match token {
                Token::Tag(name, _) if self.first_tag.is_none() => self.first_tag = Some(name.to_owned()),
                Token::Number(number) if self.variations == 0 => self.number = number,
                Token::Move(..) | Token::Start => self.has_begun = true,
                Token::Open => self.variations += 1,
                Token::Close => self.variations = self.variations.saturating_sub(1),
                Token::Result(_) if self.variations == 0 => boundary = Boundary::After,
                Token::End => boundary = Boundary::After,
                _ => {}
            }
        }
        self.context = lexer.context;
        // A comment after the result may run on to further lines, which are then not the game's.
        if self.context.open_comment.is_some() { Boundary::Inside } else { boundary }
    }

    /// A comment that is never closed must not swallow the games after it.
    fn ends_unclosed_comment(&self, line: &Line) -> bool {
        let is_first_tag = |name: &str| ["Event", "Game"].contains(&name) || self.first_tag.as_deref() == Some(name);
        !line.is_glued && fields::scan_tag(&line.text).is_some_and(|(name, ..)| is_first_tag(name))
    }

    /// Whether a line that starts with `token` belongs to the next game. It takes note of header fields.
    fn starts_another(&mut self, token: &Token, text: &str) -> bool {
        match token {
            Token::Tag(name, _) => self.has_begun || self.first_tag.as_deref() == Some(name),
            Token::Number(1) => self.variations == 0 && self.number > 1,
            Token::Result(_) => matches!(Kind::of(text), Kind::Game | Kind::Position),
            Token::Move(..) => !self.context.has_tags && self.number == 0 && self.has_begun && is_whole_game(text),
            Token::Prose(_) => match Kind::of(text) {
                Kind::DhtmlXq | Kind::Cbf | Kind::Pfc | Kind::Che(_) => true,
                Kind::Position => self.has_begun || self.context.has_tags || self.is_repeated("FEN"),
                Kind::Field if !self.context.has_tags => fields::field(text).is_some_and(|(name, _)| {
                    self.is_repeated(name) || self.has_begun && (name != "Result" && self.keys.len() == 1)
                }),
                _ => false,
            },
            _ => false,
        }
    }

    fn is_repeated(&mut self, key: &'static str) -> bool {
        let is_repeated = self.keys.contains(&key);
        if !is_repeated {
            self.keys.push(key);
        }
        is_repeated
    }
}

/// Whether a line of unnumbered moves is legal from the start, and too long to be so by chance.
fn is_whole_game(text: &str) -> bool {
    const FEWEST_PLIES: usize = 6;
    let entry = || movetext::parse_moves(Draft::new(0), text).and_then(Draft::resolve);
    text.split_whitespace().count() >= FEWEST_PLIES && entry().is_ok()
}
