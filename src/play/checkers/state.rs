//! The state of one game, and what the server may ask of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::file;
use crate::checkers::{Color, Computer, Hole, Level, Move, Player, Record, Route};
use crate::platform::clock::Instant;
use crate::play::game::{Actor, Effect, GameState, QueryResult, Task, Worth};
use crate::play::refusal::{Refusal, parse};
use crate::play::seat::Seats;

const THOUGHT: Duration = Duration::from_millis(500);
/// A computer waits for the page to show the move before, hop by hop.
const PAUSE: Duration = Duration::from_millis(350);
const PAUSE_FOR_A_HOP: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct CheckersState {
    pub(super) record: Record,
    /// The turns that were taken back, in the order of play.
    pub(super) undone: Vec<(Color, Move)>,
    /// Only a game in which no person is left playing can be.
    pub(super) is_paused: bool,
    pub(super) stamp: u64,
    /// When a computer may start to think.
    pub(super) ready: Instant,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    /// A game file, with the undone turns too.
    record: String,
    ply: usize,
    is_paused: bool,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Query {
    Hint { ply: usize },
    File,
}

impl CheckersState {
    pub(super) fn new(record: Record) -> Result<CheckersState, Refusal> {
        let mut table = CheckersState { record, undone: Vec::new(), is_paused: false, stamp: 0, ready: Instant::now() };
        if table.guests().iter().all(|&is_guest| is_guest) {
            return Err(Refusal::rule("checkers.noHost", "at least one seat must be the host's or a computer's"));
        }
        table.settle(0);
        Ok(table)
    }

    /// The turns after `ply` are undone ones.
    pub(super) fn at(record: Record, ply: usize) -> Result<CheckersState, Refusal> {
        let mut table = CheckersState::new(record)?;
        table.return_to(ply);
        table.is_paused = !table.undone.is_empty() && table.is_left_to_computers();
        Ok(table)
    }

    pub(super) fn restore(Saved { record, ply, is_paused }: Saved) -> Result<CheckersState, Refusal> {
        Ok(CheckersState { is_paused, ..CheckersState::at(file::read(record.as_bytes())?.0, ply)? })
    }

    /// A seat's number is its place in this order.
    pub(super) fn colors(&self) -> impl Iterator<Item = Color> {
        self.record.game.start().colors()
    }

    pub(super) fn seat(&self, color: Color) -> usize {
        self.colors().take_while(|&other| other != color).count()
    }

    pub(super) fn level(&self, color: Color) -> Option<Level> {
        if let Player::Computer(level) = self.record.occupants[color as usize].player { Some(level) } else { None }
    }

    /// Whether the holder of `seats` makes that colour's moves.
    pub(super) fn plays(&self, seats: Seats, color: Color) -> bool {
        seats.has(self.seat(color)) && self.level(color).is_none()
    }

    pub(super) fn is_over(&self) -> bool {
        self.record.game.ending().is_some()
    }

    /// Whether people are playing over the network, so that nobody may have help.
    pub(super) fn is_contest(&self) -> bool {
        !self.is_over() && self.guests().contains(&true)
    }

    pub(super) fn is_left_to_computers(&self) -> bool {
        !self.is_over() && self.record.game.position().playing().all(|color| self.level(color).is_some())
    }

    /// The level of the computer that is to move, if one is.
    pub(super) fn thinker(&self) -> Option<Level> {
        self.level(self.record.game.position().turn()).filter(|_| !self.is_paused && !self.is_over())
    }

    /// Passes for whoever has no move, and leaves the page time to show a move of so many hops.
    pub(super) fn settle(&mut self, hops: usize) {
        while !self.is_over() && self.record.game.position().is_blocked() {
            self.record.game.make(Move::Pass);
        }
        self.ready = Instant::now() + PAUSE + PAUSE_FOR_A_HOP * hops as u32;
    }

    /// The record with the undone turns played again.
    pub(super) fn whole_record(&self) -> Record {
        let mut record = self.record.clone();
        self.undone.iter().for_each(|&(_, mv)| record.game.make(mv));
        record
    }

    pub(super) fn return_to(&mut self, ply: usize) {
        let whole = self.whole_record().game;
        self.record.game = whole.until(ply);
        self.settle(0);
        self.undone = whole.turns().iter().skip(self.record.game.turns().len()).copied().collect();
    }
}

/// The search for a move, whose route `answer` then dresses.
fn think<T>(game: crate::checkers::Game, level: Level, answer: impl FnOnce(Route) -> T + Send + 'static) -> Task<T> {
    Box::new(move |control| {
        let mut random = crate::platform::random::rng();
        let mv = Computer { level, time: THOUGHT }.choose(&game, &mut random, || control.is_stopped());
        Ok(answer(game.position().route(mv)))
    })
}

impl GameState for CheckersState {
    fn guests(&self) -> Vec<bool> {
        self.colors().map(|color| self.record.occupants[color as usize].player == Player::Guest).collect()
    }

    fn stamp(&self) -> u64 {
        self.stamp
    }

    fn view(&self, seats: Seats, at: Option<usize>) -> Value {
        self.describe(seats, at)
    }

    fn act(&mut self, actor: Actor, action: &Value) -> Result<Effect, Refusal> {
        self.perform(actor, parse(action)?)
    }

    /// A wish to play again is not overtaken by anything that can happen to a finished game.
    fn keeps(&self, proposal: &str, _: bool) -> bool {
        proposal == "restart" && self.is_over()
    }

    fn moves_at_stake(&self, proposal: &str, by: Seats) -> Vec<Value> {
        let turns = self.record.game.turns();
        let at_stake = match proposal {
            "undo" => self.undo_target(by).map(|ply| &turns[ply..]),
            "redo" => self.redo_target(by).map(|ply| &self.undone[..ply - turns.len()]),
            _ => None,
        };
        at_stake.unwrap_or_default().iter().map(|(_, mv)| mv.to_string().into()).collect()
    }

    fn has_running_clock(&self) -> bool {
        false
    }

    fn tick(&mut self, _: bool) -> bool {
        false
    }

    fn computer_turn(&self) -> Option<Task<Value>> {
        let (level, ply) = (self.thinker().filter(|_| Instant::now() >= self.ready)?, self.record.game.turns().len());
        let action = move |route: Route| json!({ "type": "move", "ply": ply, "move": route.to_string() });
        Some(think(self.record.game.clone(), level, action))
    }

    fn ask(&self, _: Seats, query: &Value) -> Result<Task<QueryResult>, Refusal> {
        match parse(query)? {
            Query::File => {
                let file = file::write(&self.record, &self.undone);
                Ok(Box::new(|_| Ok(QueryResult::Data(file.into()))))
            }
            Query::Hint { .. } if self.is_contest() => {
                Err(Refusal::rule("noHelp", "there is no help until the game is over"))
            }
            Query::Hint { ply } => match self.whole_record().game.until(ply) {
                game if game.ending().is_some() => Err(Refusal::game_over()),
                game => Ok(think(game, Level::TOP, |route| QueryResult::Data(holes(&route)))),
            },
        }
    }

    fn save(&self) -> Value {
        let (record, ply) = (self.whole_record().to_string(), self.record.game.turns().len());
        json!(Saved { record, ply, is_paused: self.is_paused })
    }

    fn worth(&self) -> Worth {
        let game = &self.record.game;
        let is_blank = game.turns().is_empty() && self.undone.is_empty() && game.start().is_usual_start();
        if is_blank && !self.guests().contains(&true) { Worth::Nothing } else { Worth::Work }
    }

    fn summary(&self) -> Value {
        self.summarise()
    }
}

pub(super) fn holes(route: &Route) -> Value {
    route.holes().iter().map(Hole::to_string).collect()
}
