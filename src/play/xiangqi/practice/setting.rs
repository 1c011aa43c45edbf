//! Setting an exercise: its position, who plays which side, and its solution.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;

use super::endgames::{Goal, endgame};
use crate::board::{Color, Move, Position, Setup, SetupError, Square};
use crate::play::refusal::Refusal;
use crate::play::xiangqi::engines::Engines;
use crate::play::xiangqi::setup::{Exercise, Player, Terms};
use crate::play::xiangqi::{files, messages};
use crate::records::Entry;
use crate::rules::Game;
use crate::search::{Limits, Skill};
use crate::tablebase::Tablebase;

/// The plies to mate of a random position: enough to need a plan, and few enough to leave room under the move limit.
const RANDOM_WIN: RangeInclusive<u32> = 7..=60;
const MOST_TRIES: usize = 200_000;
/// For a puzzle that comes with no solution.
const SOLVING_NODES: u64 = 400_000;

impl Terms {
    /// The terms in full, and the solution if there is one.
    pub(in crate::play::xiangqi) fn for_exercise(mut self, engines: &Engines) -> Result<(Terms, Vec<String>), Refusal> {
        let (student, line) = match &self.exercise {
            None => return Ok((self, Vec::new())),
            Some(Exercise::Endgame { name, random }) => {
                let endgame = endgame(name).ok_or_else(|| Refusal::malformed("there is no such endgame"))?;
                match endgame.ending().filter(|_| *random && endgame.goal == Goal::Win) {
                    Some(ending) if self.fen.is_none() => self.fen = Some(random_win(ending, engines)?.to_string()),
                    Some(_) => {}
                    None => self.fen = Some(endgame.fen.to_owned()),
                }
                (if endgame.goal == Goal::Hold { Color::Black } else { Color::Red }, Vec::new())
            }
            Some(Exercise::Puzzle { solution, .. }) => {
                let (start, mut line) = (self.start()?, Vec::new());
                let mut position = start.clone();
                for word in solution {
                    let (mv, mover): (Move, _) = (word.parse().map_err(Refusal::malformed)?, position.side_to_move());
                    position.play(mv).map_err(|error| messages::illegal(error, mover))?;
                    line.push(mv.to_string());
                }
                if line.is_empty() {
                    return Err(Refusal::rule("noSolution", "this position has nothing to solve"));
                }
                (start.side_to_move(), line)
            }
        };
        self.players = Color::BOTH.map(|side| if side == student { Player::Host } else { Player::Level(Skill::FULL) });
        Ok((self, line))
    }
}

/// The pieces of `ending`, placed so that Red wins and has nothing to take at once.
fn random_win(ending: Position, engines: &Engines) -> Result<Position, Refusal> {
    let (model, mut engines) = (ending.setup(), engines.clone());
    engines.ending = Some(ending);
    let tables = engines.tables().ok_or_else(|| Refusal::failure("the endgame tables could not be built"))?;
    let (squares, mut rng) = (Vec::from_iter(Square::all()), crate::platform::random::rng());
    let mut place = |setup: &mut Setup, piece| {
        let free =
            std::iter::repeat_with(|| squares.choose(&mut rng).copied()).flatten().find(|&at| setup.get(at).is_none());
        free.into_iter().for_each(|square| setup.set(square, Some(piece)));
    };
    let mut setup = Setup::empty();
    for _ in 0..MOST_TRIES {
        match setup.validate() {
            Ok(position) if is_worth_setting(&position, &tables) => return Ok(position),
            Err(SetupError::Unreachable(piece, square)) => {
                setup.set(square, None);
                place(&mut setup, piece);
            }
            _ => {
                setup = Setup::empty();
                Square::all().filter_map(|square| model.get(square)).for_each(|piece| place(&mut setup, piece));
            }
        }
    }
    Err(Refusal::failure("no won position was found"))
}

fn is_worth_setting(position: &Position, tables: &Tablebase) -> bool {
    let plies = tables.known(position).filter(|value| value.is_win()).and_then(|value| value.plies());
    plies.is_some_and(|plies| RANDOM_WIN.contains(&plies))
        && !position.in_check()
        && !position.legal_list().iter().any(|&mv| position.is_capture(mv) && position.see_ge(mv, 1))
}

/// A game of a file as a puzzle. Its moves are the solution, or else its best move is, or else what the engine finds.
pub(in crate::play::xiangqi) fn puzzle_of(entry: &Entry, engines: &Engines) -> Result<Terms, Refusal> {
    let (record, ply) = (entry.record(), entry.plies_before_solution());
    let game = Game::new(files::start_of_puzzle(entry).position().clone());
    let mut solution = Vec::from_iter(record.moves().skip(ply));
    if solution.is_empty() {
        let limits = Limits { only: entry.best_moves_at(ply).to_vec(), ..Limits::nodes(SOLVING_NODES) };
        solution = engines.with_engine(None, |engine| match engine.solve(&game, &limits).line {
            mate if mate.is_empty() => Vec::from_iter(engine.search(&game, &limits)[0].best_move()),
            mate => mate,
        })?;
    }
    let title = record.tag("Title").or(entry.id()).unwrap_or_default().to_owned();
    let exercise = Exercise::Puzzle { solution: solution.iter().map(Move::to_string).collect(), mistake: None, title };
    Ok(Terms { fen: Some(game.position().to_string()), exercise: Some(exercise), ..Terms::default() })
}
