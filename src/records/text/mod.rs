//! Text formats. `TextReader` looks at each line between games, and hands it or the game that it starts to a parser,
//! so one input may mix formats and encodings.

mod block;
mod cbf;
mod che;
mod columns;
pub(super) mod dhtmlxq;
mod fen;
mod fields;
mod json;
mod json_start;
mod kind;
mod lexer;
mod lines;
mod movetext;
mod pfc;
mod row_parts;
mod rows;

use std::collections::VecDeque;

use block::{Block, Boundary};
use columns::Columns;
use kind::Kind;
use lines::Line;
pub(super) use lines::Lines;

use super::limits::{self, Limit};
use super::{Entry, ReadError};
use crate::board::excerpt;

/// How many lines of text may stand above the first position of a file.
const TITLE_LINES: usize = 3;
/// How many lines are kept in case they turn out to be a game's header.
const HEADER_LINES: usize = 200;
/// How far to look past blank lines for a FEN's moves, or for the end of a quoted cell.
const LOOKAHEAD_LINES: usize = 16;

/// What the input has held most lately, which decides what becomes of lines that mean nothing.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// They may be a title.
    Start,
    /// They are errors.
    Rows,
    /// They are adverts.
    Games,
    /// They are the rest of a web page, and so is all but a game with tags.
    Markup,
}

pub(super) struct TextReader<'a> {
    lines: Lines<'a>,
    mode: Mode,
    columns: Option<Columns>,
    /// The lines since the last entry, which may be a title, a game's header or mistakes.
    held: Vec<Line>,
    /// The last row, in case it was a FEN that was answered before its moves arrived.
    last_row: Option<Line>,
    block: Option<Block>,
    json: json::Splitter,
    ready: VecDeque<Result<Entry, ReadError>>,
    /// Whether there has been text but no game, position or error.
    is_fruitless: Option<bool>,
    /// Whether the last thing found was binary, so that its other lines need no word.
    is_in_binary: bool,
}

impl Iterator for TextReader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(line) if line.is_binary() => self.refuse_binary(&line),
                Some(line) if self.json.is_inside() => self.json.feed(&line, &mut self.ready),
                Some(line) if self.block.is_some() => self.continue_game(line),
                Some(line) => self.between_games(line),
                None => {
                    self.end();
                    break;
                }
            }
        }
        self.is_fruitless = Some(false);
        self.ready.pop_front()
    }
}

impl<'a> TextReader<'a> {
    pub(super) fn new(lines: Lines<'a>) -> TextReader<'a> {
        TextReader {
            lines,
            mode: Mode::Start,
            columns: None,
            held: Vec::new(),
            last_row: None,
            block: None,
            json: json::Splitter::default(),
            ready: VecDeque::new(),
            is_fruitless: None,
            is_in_binary: false,
        }
    }

    fn end(&mut self) {
        if let Some(error) = self.lines.take_failure() {
            self.block = None;
            return self.ready.push_back(Err(ReadError::io(&error)));
        }
        self.finish_game();
        self.ready.extend(self.json.abandon().map(Err));
        self.refuse_held();
        if self.ready.is_empty() && self.is_fruitless == Some(true) {
            self.ready.push_back(Err(ReadError::new(0, "no game or position was found")));
        }
    }

    /// It would otherwise pass for an advert.
    fn refuse_binary(&mut self, line: &Line) {
        self.finish_game();
        if !std::mem::replace(&mut self.is_in_binary, true) {
            let cause = "a file that is not text in this encoding is joined on here; give it by itself";
            self.ready.push_back(Err(ReadError::new(line.number, cause)));
        }
    }

    fn between_games(&mut self, line: Line) {
        if line.is_too_long {
            self.refuse_held();
            return self.ready.push_back(Err(Limit::Line.exceeded(line.number)));
        }
        if self.mode != Mode::Markup && self.starts_json(&line) {
            self.begin_table(None);
            return self.json.feed(&line, &mut self.ready);
        }
        match Kind::of(&line.text) {
            kind @ (Kind::Tag | Kind::DhtmlXq | Kind::Cbf | Kind::Pfc | Kind::Che(_)) => {
                self.settle_held(usize::MAX);
                self.begin_game(kind, line);
            }
            _ if self.mode == Mode::Markup && line.text.contains("</html>") => self.mode = Mode::Games,
            _ if self.mode == Mode::Markup => {}
            Kind::Markup if self.mode != Mode::Rows => {
                self.held.clear();
                self.is_fruitless.get_or_insert(true);
                self.mode = Mode::Markup;
            }
            Kind::Blank if self.columns.is_some_and(|columns| columns.has_marked_row(&line.text)) => self.row(line),
            Kind::Blank if self.held.is_empty() => {}
            Kind::Header(columns) => self.begin_table(Some(columns)),
            _ if self.mode == Mode::Start && columns::is_plain_header(&line.text) => self.begin_table(None),
            Kind::Position | Kind::Game | Kind::Moves | Kind::Field | Kind::Text if self.columns.is_some() => {
                self.row(line)
            }
            Kind::Position if self.heads_game(&line) => self.begin_game(Kind::Position, line),
            Kind::Position | Kind::Game => self.row(line),
            // Among positions, a stray brace must not swallow the lines after it.
            Kind::Moves if self.mode == Mode::Rows && line.text.trim_start().starts_with(['{', '/']) => self.hold(line),
            Kind::Moves => {
                let heads_it = |last: &Line| last.number + 1 == line.number && fen::parse(&last.text).is_ok();
                self.held.extend(self.last_row.take().filter(heads_it));
                self.begin_game(Kind::Moves, line);
            }
            Kind::Blank | Kind::Field | Kind::Text | Kind::Markup => self.hold(line),
        }
    }

    fn starts_json(&mut self, line: &Line) -> bool {
        match line.text.trim() {
            opener @ ("[" | "{") => {
                let next = (0..LOOKAHEAD_LINES).map_while(|skip| Some(self.lines.await_line(skip)?.text.clone()));
                next.into_iter()
                    .find(|text| !text.trim().is_empty())
                    .is_some_and(|next| json_start::starts(&format!("{opener}{next}")))
            }
            text => json_start::starts(text),
        }
    }

    fn begin_table(&mut self, columns: Option<Columns>) {
        self.settle_held(usize::MAX);
        (self.columns, self.mode) = (columns, Mode::Rows);
    }

    /// Whether a line with a FEN is part of a game's header, rather than a position in its own right.
    fn heads_game(&mut self, line: &Line) -> bool {
        let is_labelled = fields::field(&line.text).is_some();
        if is_labelled && self.holds_fields() {
            return true;
        }
        let is_live = self.lines.is_live();
        let is_bare = || fen::parse(&line.text).is_ok();
        for skip in 0..LOOKAHEAD_LINES {
            let Some(next) = self.lines.peek(skip) else { break };
            return match Kind::of(&next.text) {
                Kind::Blank => continue,
                Kind::Field => is_labelled,
                Kind::Moves => is_bare(),
                // Such a line could as well be a game of its own, which a live stream must have an answer to.
                Kind::Game if !is_live && is_bare() => rows::follows(&line.text, &next.text),
                _ => false,
            };
        }
        false
    }

    fn holds_fields(&self) -> bool {
        self.held.iter().any(|line| fields::field(&line.text).is_some())
    }

    fn hold(&mut self, line: Line) {
        self.held.push(line);
        let size = self.held.iter().map(|line| line.text.len()).sum::<usize>();
        // Whoever sent a bad line may be waiting for the answer to it.
        let is_header = self.mode == Mode::Games || self.mode == Mode::Start && self.holds_fields();
        if self.held.len() > HEADER_LINES || size > limits::LINE_BYTES || !is_header && self.lines.peek(0).is_none() {
            self.refuse_held();
        }
    }

    /// Passes over the held lines if they are a title of up to `most` lines, and otherwise reports them.
    fn settle_held(&mut self, most: usize) {
        let is_text = |line: &&Line| !matches!(Kind::of(&line.text), Kind::Blank);
        if self.mode == Mode::Start && self.held.iter().filter(is_text).count() <= most {
            self.held.clear();
        }
        self.refuse_held();
    }

    fn refuse_held(&mut self) {
        let is_reported = matches!(self.mode, Mode::Start | Mode::Rows);
        for line in self.held.drain(..).filter(|line| is_reported && !matches!(Kind::of(&line.text), Kind::Blank)) {
            let text = excerpt(line.text.trim());
            let cause = format!("'{text}' is not a FEN, 'startpos' or a game; start a title or a comment with #");
            self.ready.push_back(Err(ReadError::new(line.number, cause)));
        }
    }

    fn row(&mut self, mut line: Line) {
        // On a live stream a title cannot be told from a bad line in time, so it is always treated as one.
        self.settle_held(if self.lines.is_live() { 0 } else { TITLE_LINES });
        (self.mode, self.is_in_binary) = (Mode::Rows, false);
        self.join_quoted_lines(&mut line);
        self.ready.push_back(rows::parse(&line.text, line.number, self.columns.as_ref()));
        self.last_row = Some(line);
    }

    /// A quoted cell may hold line ends. A stray quote must not swallow the rows after it, though.
    fn join_quoted_lines(&mut self, line: &mut Line) {
        let Some(columns) = self.columns.filter(|columns| columns.is_unfinished(&line.text)) else { return };
        let mut text = line.text.clone();
        for skip in 0..LOOKAHEAD_LINES {
            let Some(next) = self.lines.peek(skip) else { return };
            if fen::find(&next.text).is_some() && fen::find(&text).is_some() {
                return;
            }
            text = text + "\n" + &next.text;
            if !columns.is_unfinished(&text) {
                line.text = text;
                return (0..=skip).for_each(|_| drop(self.lines.next()));
            }
        }
    }

    fn begin_game(&mut self, kind: Kind, line: Line) {
        let block = Block::new(kind, line.number, &std::mem::take(&mut self.held));
        // A page goes on after its games, while an XML file ends with its one.
        if self.mode != Mode::Markup || matches!(kind, Kind::Cbf | Kind::Pfc) {
            self.mode = Mode::Games;
        }
        self.is_fruitless.get_or_insert(true);
        (self.block, self.columns, self.last_row, self.is_in_binary) = (Some(block), None, None, false);
        self.continue_game(line);
    }

    fn continue_game(&mut self, line: Line) {
        let Some(block) = &mut self.block else { return };
        let boundary = block.boundary(&line);
        if boundary == Boundary::Before {
            self.lines.put_back(line);
        } else {
            self.ready.extend(block.push(&line).err().map(Err));
        }
        if boundary != Boundary::Inside {
            self.finish_game();
        }
    }

    fn finish_game(&mut self) {
        self.ready.extend(self.block.take().and_then(|block| block.finish(&mut self.lines)));
    }
}
