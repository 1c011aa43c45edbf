//! What the page is told of a game: a `Table` of `web/src/xiangqi/types.d.ts`.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::messages::{self, outcome_number};
use super::state::{Ending, Phase, XiangqiState};
use crate::board::{Color, Move, Position, Setup, Square};
use crate::play::refusal::Message;
use crate::play::seat::Seats;
use crate::records::{NodeId, Notation};
use crate::rules::{Game, Outcome, Referee, Verdict};

/// The FEN letter on each occupied square.
pub(super) fn pieces(setup: &Setup) -> Map<String, Value> {
    Square::all().filter_map(|square| Some((square.to_string(), json!(setup.get(square)?.letter())))).collect()
}

pub(super) fn written(position: &Position, mv: Move) -> Value {
    json!({ "iccs": mv.to_string(), "chinese": Notation::Chinese.write(position, mv), "wxf": Notation::Wxf.write(position, mv) })
}

/// It ends at a move that is not legal.
pub(super) fn written_line(start: &Position, moves: impl Iterator<Item = Move>) -> Vec<Value> {
    let mut position = start.clone();
    let step = |mv| {
        let text = position.is_legal(mv).then(|| written(&position, mv))?;
        position.make(mv);
        Some(text)
    };
    moves.map_while(step).collect()
}

impl XiangqiState {
    pub(super) fn describe(&self, seats: Seats, at: Option<usize>) -> Value {
        let record = &self.scoresheet.record;
        let shown = at.unwrap_or(self.scoresheet.ply).min(self.scoresheet.plies());
        let clocks = self.clocks.as_ref().map(|clocks| {
            let left = Color::BOTH.map(|side| clocks.left(side).as_millis() as u64);
            json!({ "left": left, "running": clocks.running().map(|side| side as usize) })
        });
        let is_seated = !seats.is_empty();
        json!({
            "terms": self.terms,
            "tags": record.tags().collect::<Vec<_>>(),
            "phase": match self.phase { Phase::Playing => "playing", Phase::Over(_) => "over", Phase::Study => "study" },
            "result": self.result(),
            "ply": self.scoresheet.ply,
            "turn": self.side_at(self.scoresheet.ply) as usize,
            "line": self.describe_line(),
            "position": self.describe_position(seats, shown),
            "clocks": clocks,
            "freeMoves": self.free_moves,
            "freeLine": Vec::from_iter(self.free_line().iter().map(|(position, mv)| written(position, *mv))),
            "practice": self.describe_practice(),
            "otherEngine": self.engines.other().ok().map(|other| &other.name),
            "isPaused": self.is_paused,
            "isThinking": self.is_engines_turn(),
            "may": {
                "undo": is_seated && (self.undo_target(seats).is_some() || self.may_undo_free_move(seats)),
                "redo": is_seated && self.redo_target(seats).is_some(),
                "restart": is_seated && self.phase != Phase::Study,
                "resign": self.resigners(seats).next().is_some(),
                "pause": is_seated && self.phase == Phase::Playing && self.is_between_engines(),
                "analyse": !self.is_contest(),
                "choose": is_seated && !self.is_contest(),
                "promote": is_seated && self.phase == Phase::Study && self.scoresheet.choices().iter().take(shown).any(|&choice| choice > 0),
                "remove": is_seated && self.may_remove(shown),
                "comment": is_seated,
            },
        })
    }

    pub(super) fn summarise(&self) -> Value {
        let record = &self.scoresheet.record;
        json!({
            "terms": self.terms,
            "tags": Vec::from_iter(["Title", "Event", "Date", "Red", "Black"].into_iter().filter_map(|name| Some((name, record.tag(name)?)))),
            "endgame": self.endgame().map(|endgame| endgame.names),
            "outcome": record.result().map(outcome_number),
            "plies": if self.phase == Phase::Playing { self.scoresheet.ply } else { record.moves().count() },
        })
    }

    pub(super) fn describe_stake(&self, proposal: &str, by: Seats) -> Vec<Value> {
        let ply = self.scoresheet.ply;
        let plies = match proposal {
            "undo" if self.may_undo_free_move(by) => {
                return Vec::from_iter(self.free_line().last().map(|(position, mv)| written(position, *mv)));
            }
            "undo" => self.undo_target(by).map(|target| target..ply),
            "redo" => self.redo_target(by).map(|target| ply..target),
            _ => None,
        };
        let Range { start, end } = plies.unwrap_or_default();
        written_line(&self.scoresheet.position(start), self.scoresheet.moves().take(end).skip(start))
    }

    fn result(&self) -> Option<Value> {
        let outcome = self.scoresheet.record.result()?;
        let loser = json!({ "side": if outcome == Outcome::Win(Color::Red) { "black" } else { "red" } });
        let reason = match self.phase {
            Phase::Over(Ending::Resignation) => Some(Message::new("resignation", "resignation").with(loser)),
            Phase::Over(Ending::Time) => Some(Message::new("time", "time ran out").with(loser)),
            Phase::Over(Ending::Agreement) => Some(Message::new("agreement", "agreement")),
            _ => {
                let ruling = self.ruling(&self.scoresheet.record.game());
                ruling.filter(|ruling| ruling.0 == outcome).map(|ruling| ruling.1)
            }
        };
        Some(json!({ "outcome": outcome_number(outcome), "reason": reason }))
    }

    /// The start, and then each move with the others that are recorded in its place.
    fn describe_line(&self) -> Vec<Value> {
        let record = &self.scoresheet.record;
        let mut position = record.start().clone();
        let mut steps = vec![json!({ "comment": record.comment(NodeId::ROOT) })];
        for (&[parent, played], choice) in self.scoresheet.line().array_windows().zip(self.scoresheet.choices()) {
            let options = record.children(parent).filter_map(|node| Some(written(&position, record.move_to(node)?)));
            steps.push(json!({
                "options": options.collect::<Vec<_>>(),
                "choice": choice,
                "number": position.move_number(),
                "side": position.side_to_move() as usize,
                "glyphs": record.glyphs(played),
                "introduction": record.introduction(played),
                "comment": record.comment(played),
            }));
            if let Some(mv) = record.move_to(played) {
                position.make(mv);
            }
        }
        steps
    }

    fn describe_position(&self, seats: Seats, ply: usize) -> Value {
        let game = self.scoresheet.game(ply);
        let verdict = self.ruling(&game);
        let may_move = self.check_turn(seats, ply).is_ok() && (verdict.is_none() || self.phase == Phase::Study);
        let moves = if may_move { self.allowed_moves(&game) } else { Vec::new() };
        let (position, side) = (game.position(), game.position().side_to_move());
        json!({
            "ply": ply,
            "fen": position.to_string(),
            "pieces": pieces(&position.setup()),
            "side": side as usize,
            "lastMove": game.moves().next_back().or_else(|| Some(self.free_line().last()?.1)).map(|mv| mv.to_string()),
            "check": position.in_check().then(|| position.king(side).to_string()),
            "verdict": verdict.map(|(outcome, reason)| json!({ "outcome": outcome_number(outcome), "reason": reason })),
            "moves": moves.iter().map(Move::to_string).collect::<Vec<_>>(),
            "forfeits": self.forfeits(&game, &moves),
        })
    }

    fn ruling(&self, game: &Game) -> Option<(Outcome, Message)> {
        let Verdict { outcome, reason } = game.verdict(self.engines.rules)?;
        Some((outcome, messages::reason(game, &reason, self.engines.rules.set)))
    }

    /// The ruling by which each move loses: at once, or when the opponent's reply completes the repetition.
    fn forfeits(&self, game: &Game, moves: &[Move]) -> Map<String, Value> {
        let mut referee = Referee::new(self.engines.rules.set);
        let moves = if referee.may_forfeit(game.history()) { moves } else { &[] };
        let forfeit = |&mv: &Move| {
            let (line, mut game) = (referee.forfeit(game.history(), mv)?, game.clone());
            line.into_iter().try_for_each(|mv| game.play(mv)).ok()?;
            Some((mv.to_string(), json!(self.ruling(&game)?.1)))
        };
        moves.iter().filter_map(forfeit).collect()
    }
}
