//! Game files, to and from a flat list of nodes, which each language turns into a tree of its own objects.

use std::io::Cursor;
use std::path::Path;

use hanxin::{Color, NodeId, Outcome, Reader, Record};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::board::read_move;
use crate::names::{Encoding, Notation};
use crate::{Board, Error, Result, from_json, reports};

/// Past these, a file that was written could not be read.
const MOST_PLIES: usize = 20_000;
const DEEPEST_VARIATION: usize = 1_000;

#[derive(Deserialize, Serialize)]
pub(crate) struct Tree {
    /// With `Result`, and `FEN` unless the game has the usual start.
    headers: Vec<(String, String)>,
    comment: String,
    /// Each comes after its parent and its elder siblings.
    nodes: Vec<Node>,
}

#[derive(Deserialize, Serialize)]
struct Node {
    /// 0 for the root, or else a place among the nodes, from 1.
    parent: usize,
    r#move: String,
    comment: String,
    starting_comment: String,
    nags: Vec<u8>,
}

impl Tree {
    pub(crate) fn new(record: &Record) -> Tree {
        let mut headers = Vec::from_iter(record.tags().map(|(name, value)| (name.to_owned(), value.to_owned())));
        headers.push(("Result".to_owned(), reports::result(record.result()).to_owned()));
        let fen = record.start().to_string();
        headers.extend((fen != hanxin::Position::start().to_string()).then(|| ("FEN".to_owned(), fen)));

        let (mut nodes, mut pending) = (Vec::new(), vec![(0, NodeId::ROOT)]);
        while let Some((parent, id)) = pending.pop() {
            nodes.extend(record.move_to(id).map(|mv| Node {
                parent,
                r#move: mv.to_string(),
                comment: record.comment(id).to_owned(),
                starting_comment: record.introduction(id).to_owned(),
                nags: record.glyphs(id).to_vec(),
            }));
            let first = pending.len();
            pending.extend(record.children(id).map(|child| (nodes.len(), child)));
            pending[first..].reverse();
        }
        Tree { headers, comment: record.comment(NodeId::ROOT).to_owned(), nodes }
    }

    pub(crate) fn to_record(&self) -> Result<Record> {
        let header = |wanted| self.headers.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        let mut record = Record::new(Board::new(header("FEN").unwrap_or("startpos"))?.position().clone());
        record.set_result(read_result(header("Result").unwrap_or("*"))?);
        self.headers.iter().for_each(|(name, value)| record.set_tag(name, value));
        record.set_comment(NodeId::ROOT, &self.comment);

        // For each node: its id, its plies, and how many variations it lies within.
        let mut places = vec![(NodeId::ROOT, 0, 0)];
        for node in &self.nodes {
            let &(parent, plies, depth) = places.get(node.parent).ok_or(Error("a node has no parent".to_owned()))?;
            let depth = depth + usize::from(record.children(parent).next().is_some());
            if plies >= MOST_PLIES || depth > DEEPEST_VARIATION {
                let limits = format!("{MOST_PLIES} plies in a line, and variations {DEEPEST_VARIATION} deep");
                return Err(Error(format!("the game is past the limits of {limits}")));
            }
            // Finding the position replays the line, which only a move that is not a legal pair of squares needs.
            let id = match node.r#move.parse().ok().and_then(|mv| record.play(parent, mv).ok()) {
                Some(id) => id,
                None => record.play(parent, read_move(&record.position_at(parent), &node.r#move)?)?,
            };
            record.set_comment(id, &node.comment);
            record.set_introduction(id, &node.starting_comment);
            record.set_glyphs(id, &node.nags);
            places.push((id, plies + 1, depth));
        }
        Ok(record)
    }
}

fn read_result(text: &str) -> Result<Option<Outcome>> {
    let outcomes = [Some(Outcome::Win(Color::Red)), Some(Outcome::Win(Color::Black)), Some(Outcome::Draw), None];
    let found = outcomes.into_iter().find(|&outcome| reports::result(outcome) == text);
    found.ok_or_else(|| Error(format!("the result is `{text}`, and must be 1-0, 0-1, 1/2-1/2 or *")))
}

/// Writes the `game` of a JSON object in its `notation`.
pub fn to_pgn(request: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Request {
        game: Tree,
        notation: Notation,
    }
    let Request { game, notation } = from_json(request)?;
    Ok(game.to_record()?.to_pgn(notation.get()))
}

/// Writes a game that is given as JSON.
pub fn to_dhtmlxq(game: &str) -> Result<String> {
    Ok(from_json::<Tree>(game)?.to_record()?.to_dhtmlxq())
}

/// Writes a game that is given as JSON.
pub fn to_xqf(game: &str) -> Result<Vec<u8>> {
    Ok(from_json::<Tree>(game)?.to_record()?.to_xqf())
}

/// The games of one input, each as JSON. An error costs only its own game.
pub struct Games(Reader<'static>);

impl Games {
    /// Streams a file.
    pub fn open(path: &Path, encoding: Option<&str>) -> Result<Games> {
        Games::new(Reader::open(path)?, encoding)
    }

    /// Reads the content of a file, which errors call `name`.
    pub fn from_bytes(bytes: Vec<u8>, name: &str, encoding: Option<&str>) -> Result<Games> {
        Games::new(Reader::new(Cursor::new(bytes)).named(name), encoding)
    }

    fn new(reader: Reader<'static>, encoding: Option<&str>) -> Result<Games> {
        let Some(name) = encoding else { return Ok(Games(reader)) };
        let encoding: Encoding = from_json(&json!(name.to_lowercase()).to_string())?;
        Ok(Games(reader.with_encoding(encoding.get())))
    }
}

impl Iterator for Games {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        Some(self.0.next()?.map_err(Error::from).map(|entry| {
            json!({ "game": Tree::new(entry.record()), "errors": reports::texts(entry.flaws()) }).to_string()
        }))
    }
}
