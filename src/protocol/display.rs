//! What the engine shows a person who types at it.

use crate::board::{Color, Piece, PieceKind, Ranks, Square};
use crate::engine::Engine;
use crate::rules::{Game, Rules};

pub(super) const HELP: &str = "\
Hanxin is a xiangqi engine. A GUI talks to it in UCI or UCCI, and so can you:
  position startpos moves h2e2   set up a position (or: position fen FEN moves ...)
  d                              draw the board
  eval                           the static evaluation, and what each piece is worth
  go movetime 1000               think for a second (or: go infinite, then stop)
  uci, ucci                      list the options
  setoption name Threads value 2 set one
  quit                           leave
Moves are in ICCS: files a-i from Red's left, ranks 0-9 from Red's side.
For matches, analysis, books and game files, leave and run: hanxin --help";

pub(super) fn board(game: &Game, rules: Rules, ranks: Ranks) -> Vec<String> {
    let position = game.position();
    let mut lines = position.diagram(ranks, 1, |piece, _| piece.letter().to_string());
    let check = if position.in_check() { ", in check" } else { "" };
    lines.push(format!("Fen: {position}"));
    lines.push(match game.verdict(rules) {
        Some(verdict) => format!("{}: {}", verdict.outcome, verdict.reason),
        None => format!("{} to move{check}", position.side_to_move()),
    });
    lines
}

/// The board with what each piece is worth to its owner: how far the score falls without it.
pub(super) fn worths(game: &Game, engine: &Engine, ranks: Ranks) -> Vec<String> {
    let (position, side) = (game.position(), game.position().side_to_move());
    let score = engine.evaluate(position);
    let for_side = |color: Color, score: i32| if color == side { score } else { -score };
    let mut lines = position.diagram(ranks, 6, |piece: Piece, square: Square| match piece.kind {
        PieceKind::King => piece.letter().to_string(),
        _ => {
            format!("{}{:+}", piece.letter(), for_side(piece.color, score - engine.evaluate(&position.without(square))))
        }
    });
    lines.push(format!(
        "Static evaluation: {score:+} for {side}, who is to move ({:+} for red)",
        for_side(Color::Red, score)
    ));
    lines
}
