//! A game in progress. The calls that loops make are methods, and the rest are questions in JSON.

use std::collections::BTreeMap;

use hanxin::{Diagram, Game, Move, Position, Reason, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::names::{Language, Notation, Rules};
use crate::reports::texts;
use crate::{Error, Result, from_json};

/// A start position and the moves played from it.
#[derive(Clone)]
pub struct Board(Game);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    /// The moves as they are written, when played one after another.
    Write {
        moves: Vec<String>,
        notation: Notation,
    },
    Describe {
        r#move: String,
    },
    Outcome {
        rules: Rules,
        language: Language,
    },
    Forfeits {
        rules: Rules,
    },
    CheckRules {
        rules: Rules,
    },
    Piece {
        square: String,
    },
    Pieces {},
    Checkers {},
    History {},
    Svg {
        arrows: Vec<String>,
        flipped: bool,
        caption: String,
    },
    Perft {
        depth: u8,
    },
}

impl Board {
    /// Reads `startpos` or a FEN, then optionally `moves` and moves in any notation.
    pub fn new(line: &str) -> Result<Board> {
        let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let mut board = Board(start.parse()?);
        moves.split_whitespace().try_for_each(|text| board.push(text).map(drop))?;
        Ok(board)
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.0
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.0.position()
    }

    /// The legal move that a text names, in any notation.
    pub fn parse(&self, text: &str) -> Result<Move> {
        read_move(self.position(), text)
    }

    /// Plays a move, and returns it.
    pub fn push(&mut self, text: &str) -> Result<Move> {
        let mv = self.parse(text)?;
        self.0.play(mv)?;
        Ok(mv)
    }

    /// Takes back the last move, and returns it.
    pub fn pop(&mut self) -> Option<Move> {
        self.0.undo()
    }

    /// Answers a `Question`.
    pub fn ask(&self, question: &str) -> Result<String> {
        let (game, position) = (&self.0, self.position());
        let answer = match from_json(question)? {
            Question::Write { moves, notation } => {
                let mut board = Board(Game::new(position.clone()));
                let moves = moves.iter().map(|text| board.push(text)).collect::<Result<Vec<Move>>>()?;
                json!(notation.get().write_line(position, moves))
            }
            Question::Describe { r#move } => {
                let mv = self.parse(&r#move)?;
                json!({ "captures": position.is_capture(mv), "checks": position.gives_check(mv) })
            }
            Question::Outcome { rules, language } => outcome(game, rules.get()?, language.get()),
            Question::Forfeits { rules } => json!(texts(game.forfeits(rules.get()?))),
            Question::CheckRules { rules } => json!(rules.get()?.set.to_string()),
            Question::Piece { square } => {
                json!(position.piece_at(square.parse::<Square>()?).map(|piece| piece.letter()))
            }
            Question::Pieces {} => {
                json!(BTreeMap::from_iter(
                    position.pieces().map(|(square, piece)| (square.to_string(), piece.letter()))
                ))
            }
            Question::Checkers {} => json!(texts(position.checkers())),
            Question::History {} => json!({ "start": game.start().to_string(), "moves": texts(game.moves()) }),
            Question::Svg { arrows, flipped, caption } => {
                let arrow = |text: &String| coordinates(text).map_or_else(|| self.parse(text), Ok);
                let mut diagram = Diagram::new(position.clone());
                diagram.arrows = arrows.iter().map(arrow).collect::<Result<_>>()?;
                (diagram.last_move, diagram.is_flipped, diagram.caption) = (game.moves().next_back(), flipped, caption);
                json!(diagram.to_svg())
            }
            Question::Perft { depth: depth @ ..=20 } => json!(position.perft(depth)),
            Question::Perft { .. } => return Err(Error("depth: the limit is 20".to_owned())),
        };
        Ok(answer.to_string())
    }
}

/// `C3e3` has the form of two squares too, but is SAN for a cannon on the third rank.
fn coordinates(text: &str) -> Option<Move> {
    let is_san = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    text.trim().parse().ok().filter(|_| !is_san)
}

/// Ranks count from 0 in a pair of squares, and from 1 in SAN, so whatever is written can be read back.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move> {
    let notation = match coordinates(text) {
        Some(mv) if position.is_legal(mv) => return Ok(mv),
        Some(_) => hanxin::Notation::Iccs,
        None => hanxin::Notation::San,
    };
    Ok(notation.parse(position, text)?)
}

fn outcome(game: &Game, rules: hanxin::Rules, language: hanxin::Language) -> Value {
    let Some(verdict) = game.verdict(rules) else { return Value::Null };
    let termination = match verdict.reason {
        Reason::Checkmate(_) => "checkmate",
        Reason::Stalemate(_) => "stalemate",
        Reason::MoveLimit(_) => "move_limit",
        Reason::DeadMaterial => "insufficient_material",
        _ => "repetition",
    };
    let (result, reason) = (crate::reports::result(Some(verdict.outcome)), verdict.reason.describe(language));
    json!({ "result": result, "termination": termination, "reason": reason })
}
