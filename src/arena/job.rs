//! One of the jobs that play games side by side. It keeps its engines running from game to game.

use std::time::Duration;

use anyhow::anyhow;

use super::fault::{Failure, FaultKind};
use super::pgn;
use super::player::Player;
use super::referee::{self, Ending, Scoresheet};
use super::standings::GameResult;
use super::stop::Stop;
use super::tournament::Tournament;
use crate::board::Color;
use crate::records::result_text;
use crate::rules::Outcome;

/// A scheduler or a shutdown signals the engines along with the runner, and an engine may die before the runner hears.
const SIGNAL_DELAY: Duration = Duration::from_secs(1);

/// A game that has ended.
pub(crate) struct Played {
    pub(super) result: GameResult,
    pub(super) pgn: String,
    /// One line: its number, players, result and why it ended.
    pub(crate) summary: String,
}

pub(super) struct Job<'a> {
    tournament: &'a Tournament,
    stop: &'a Stop,
    /// Between games, the last game's engines, if they are sound.
    idle: Vec<Player<'a>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(tournament: &'a Tournament, stop: &'a Stop) -> Job<'a> {
        Job { tournament, stop, idle: Vec::new() }
    }

    /// `None` if the match was stopped first.
    pub(super) fn play(&mut self, number: u64) -> anyhow::Result<Option<Played>> {
        let tournament = self.tournament;
        let fixture = tournament.contest.schedule.fixture(number);
        let entrants = fixture.engines.map(|engine| &tournament.entrants[engine]);
        let mut sheet = Scoresheet { game: tournament.openings.get(fixture.opening)?, notes: Vec::new() };
        let ending = match self.seat_and_play(fixture.engines, &mut sheet) {
            Ok(ending) if ending.fault() == Some(FaultKind::Crash) && self.stop.is_raised_within(SIGNAL_DELAY) => {
                return Ok(None);
            }
            Ok(ending) => ending,
            Err(Failure::Stopped) => return Ok(None),
            Err(failure) => {
                return Err(anyhow!("game {number}: {} or {} {failure}", entrants[0].name, entrants[1].name));
            }
        };
        let red_half_points = match ending.outcome {
            Outcome::Win(Color::Red) => 2,
            Outcome::Draw => 1,
            Outcome::Win(Color::Black) => 0,
        };
        let score = result_text(Some(ending.outcome));
        Ok(Some(Played {
            result: GameResult { number, red_half_points, fault: ending.fault() },
            pgn: pgn::write(number, entrants, &sheet, &ending),
            summary: format!("Game {number}: {} - {} {score} ({})", entrants[0].name, entrants[1].name, ending.reason),
        }))
    }

    fn seat_and_play(&mut self, engines: [usize; 2], sheet: &mut Scoresheet) -> Result<Ending, Failure> {
        let entrants = engines.map(|engine| &self.tournament.entrants[engine]);
        let unwanted = |player: &mut Player| entrants.iter().all(|entrant| entrant.name != player.entrant.name);
        self.idle.extract_if(.., unwanted).for_each(Player::quit);
        let mut red = match self.seat(engines[0]) {
            Ok(player) => player,
            Err(failure) => return Ending::forfeit(Color::Red, failure),
        };
        let mut black = match self.seat(engines[1]) {
            Ok(player) => player,
            Err(failure) => {
                self.idle.push(red);
                return Ending::forfeit(Color::Black, failure);
            }
        };
        let ending = referee::play(self.tournament, [&mut red, &mut black], sheet)?;
        for (mut player, side) in [(red, Color::Red), (black, Color::Black)] {
            let at_fault = ending.fault().is_some() && ending.outcome == Outcome::Win(!side);
            if !at_fault && player.rest().is_ok() {
                self.idle.push(player);
            }
        }
        Ok(ending)
    }

    /// An engine that has failed since its last move is started again: that game is over, and the next has not begun.
    fn seat(&mut self, engine: usize) -> Result<Player<'a>, Failure> {
        let entrant = &self.tournament.entrants[engine];
        let running = self.idle.iter().position(|player| player.entrant.name == entrant.name);
        if let Some(mut player) = running.map(|place| self.idle.swap_remove(place)) {
            match player.new_game() {
                Ok(()) => return Ok(player),
                Err(Failure::Stopped) => return Err(Failure::Stopped),
                Err(failure) => log::warn!("between games, {} {failure}", entrant.name),
            }
        }
        let mut player = Player::start(entrant, self.tournament.patience, self.stop)?;
        player.new_game()?;
        Ok(player)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(Player::quit);
    }
}
