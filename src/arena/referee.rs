//! One game between two engines, from its opening to its end.

use std::time::Duration;

use super::adjudication::Adjudicator;
use super::fault::{Failure, FaultKind};
use super::limits::Clock;
use super::player::{Assessment, Choice, Play, Player, Turn};
use super::tournament::Tournament;
use crate::board::{Color, Move};
use crate::rules::{Game, Outcome};

/// The longest line that a game record can hold. Only a game with no move limit gets there.
const LONGEST_GAME: usize = crate::records::limits::PLIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Termination {
    /// By the rules, by resignation or by agreement.
    Normal,
    Adjudication,
    /// The loser's.
    Fault(FaultKind),
}

#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub(super) outcome: Outcome,
    pub(super) termination: Termination,
    pub(super) reason: String,
}

impl Ending {
    /// The loss that an engine's fault costs it. Any other failure is passed on.
    pub(super) fn forfeit(side: Color, failure: Failure) -> Result<Ending, Failure> {
        let Failure::Fault { kind, deed } = failure else { return Err(failure) };
        Ok(Ending {
            outcome: Outcome::Win(!side),
            termination: Termination::Fault(kind),
            reason: format!("{side} {deed}"),
        })
    }

    pub(super) fn fault(&self) -> Option<FaultKind> {
        match self.termination {
            Termination::Fault(kind) => Some(kind),
            Termination::Normal | Termination::Adjudication => None,
        }
    }

    fn normal(outcome: Outcome, reason: impl ToString) -> Ending {
        Ending { outcome, termination: Termination::Normal, reason: reason.to_string() }
    }
}

/// A game so far, with what the engines thought of each move after the opening.
pub(super) struct Scoresheet {
    pub(super) game: Game,
    pub(super) notes: Vec<(Assessment, Duration)>,
}

/// Plays the game on to its end. The players come by colour.
pub(super) fn play(
    tournament: &Tournament,
    players: [&mut Player; 2],
    Scoresheet { game, notes }: &mut Scoresheet,
) -> Result<Ending, Failure> {
    let mut clocks = players.each_ref().map(|player| player.entrant.spec.limits.tc.map(Clock::new));
    let mut adjudicator = Adjudicator::new(tournament.adjudication.clone());
    let mut draw_offered = false;
    loop {
        let (side, number) = (game.position().side_to_move(), game.position().move_number());
        let player = &mut *players[side as usize];
        let choice = player.choose(game, Turn { side, clocks, draw_offered });
        let Play { mv, offers_draw, expects, assessment, time } = match choice {
            Ok(Choice::Play(play)) => play,
            Ok(Choice::Resign) => return Ok(Ending::normal(Outcome::Win(!side), format!("{side} resigns"))),
            Ok(Choice::AcceptDraw) => return Ok(Ending::normal(Outcome::Draw, format!("{side} accepts a draw offer"))),
            Err(failure) => return Ending::forfeit(side, failure),
        };
        if let Err(cause) = game.play(mv) {
            return Ending::forfeit(
                side,
                FaultKind::IllegalMove.because(format!("played {mv}, which is illegal: {cause}")),
            );
        }
        draw_offered = offers_draw;
        notes.push((assessment, time));
        if let Some(clock) = &mut clocks[side as usize] {
            clock.charge(time);
        }
        if let Some(verdict) = game.verdict(tournament.rules) {
            return Ok(Ending::normal(verdict.outcome, verdict.reason));
        }
        let scale = player.entrant.spec.scale.unwrap_or(1.0);
        let too_long = || (Outcome::Draw, format!("adjudicated: the game has reached {LONGEST_GAME} plies"));
        let by_scores = adjudicator.observe(side, number, assessment.score.map(|score| score.scaled(scale)));
        let ruling = tournament.adjudication.by_tablebase(game, tournament.rules).or(by_scores);
        if let Some((outcome, reason)) = ruling.or_else(|| (game.moves().len() >= LONGEST_GAME).then(too_long)) {
            return Ok(Ending { outcome, termination: Termination::Adjudication, reason });
        }
        if let Some(reply) = expects.filter(|_| player.entrant.spec.ponder == Some(true))
            && let Err(failure) = ponder(player, game, reply, Turn { side, clocks, draw_offered: false })
        {
            return Ending::forfeit(side, failure);
        }
    }
}

/// A wrong guess at the reply is no fault, but there is nothing to ponder on, nor after a mate.
fn ponder(player: &mut Player, game: &mut Game, reply: Move, turn: Turn) -> Result<(), Failure> {
    if game.play(reply).is_err() {
        return Ok(());
    }
    let result = if game.position().has_legal_move() { player.ponder(game, turn) } else { Ok(()) };
    game.undo();
    result
}
