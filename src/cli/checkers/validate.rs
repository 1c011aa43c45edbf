//! `hanxin checkers validate`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::input::Input;
use crate::checkers::{Ending, Game, ReadError, Route, Script};

/// Say whether each move is legal, with its hops or the reason, and draw the final position
///
/// An illegal move is not made, so the next is judged for the same player. With no argument it reads standard input.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hanxin checkers validate startpos moves n1-m5 d1-e5 p1-l5\n  hanxin checkers validate saved.checkers"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    arguments.input.for_each("-", |script| match script {
        Ok(script) => validate(script, &mut out),
        Err(fault) => writeln!(out, "error: {}", fault.cause).map(|()| vec![fault]),
    })
}

fn validate(script: Script, out: &mut impl Write) -> io::Result<Vec<ReadError>> {
    let (mut game, mut faults) = (Game::new(script.start), Vec::new());
    for (number, (line, word)) in (1..).zip(script.moves) {
        let (color, word_shown) = (game.position().turn(), word.escape_debug());
        match word.parse().and_then(|route| game.play(&route).map_err(|why| why.to_string())) {
            Ok(route) => writeln!(out, "{number}\t{color}\t{word_shown}\tlegal\t{}", describe(&route))?,
            Err(why) => {
                writeln!(out, "{number}\t{color}\t{word_shown}\tillegal\t{why}")?;
                faults.push(ReadError { line, cause: format!("move {number}: {why}") });
            }
        }
    }
    writeln!(out, "{}{}", game.position().diagram(), game.position())?;
    match game.ending() {
        None => writeln!(out, "{} to move", game.position().turn()),
        Some(Ending::Finished) => writeln!(out, "game over"),
        Some(Ending::Stalled) => writeln!(out, "game over: no progress in {} rounds", Game::MOST_IDLE_ROUNDS),
        Some(Ending::TooLong) => writeln!(out, "game over: the limit of {} turns", Game::MOST_TURNS),
    }?;
    for (place, color) in game.ranking() {
        if !game.position().is_playing(color) {
            writeln!(out, "{place}. {color}, finished")?;
        } else if game.ending().is_some() {
            writeln!(out, "{place}. {color}, distance left {}", game.position().distance_left(color))?;
        }
    }
    Ok(faults)
}

fn describe(route: &Route) -> String {
    match route.hops() {
        0 if route.holes().is_empty() => "there is no other move".to_owned(),
        0 => format!("step {route}"),
        1 => format!("hop {route}"),
        _ => format!("hops {route}"),
    }
}
