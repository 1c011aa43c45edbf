//! Position lines, and the game file, which is a header, the players, and a position line that may be wrapped.

use std::fmt;
use std::str::FromStr;

use super::player::Occupant;
use super::{Color, Game, Position, Route, Seating, quoted};

pub(crate) const MAGIC: &str = "hanxin-checkers";
const VERSION: &str = "1";
/// Closes a file, so that one that was cut short is not taken for a shorter game.
const END: &str = "end";
/// The rows, the turn and the finishers, and one more to complain of.
const MOST_POSITION_WORDS: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub(crate) struct ReadError {
    /// From 1.
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// A game as it is written: its start has been read, and its moves are still words.
pub(crate) struct Script<'a> {
    pub(crate) start: Position,
    /// Each with its line.
    pub(crate) moves: Vec<(usize, &'a str)>,
    occupants: [Occupant; 6],
}

impl<'a> Script<'a> {
    /// Reads a file or a position line. `seating` is for a bare `startpos`, and any other start must agree with it.
    pub(crate) fn read(text: &'a str, seating: Option<Seating>) -> Result<Script<'a>, ReadError> {
        let at = |line| move |cause| ReadError { line, cause };
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).peekable();
        let header = lines.next_if(|(_, text)| text.starts_with(MAGIC));
        if let Some((line, _)) = header.filter(|(_, text)| text[MAGIC.len()..].trim() != VERSION) {
            return Err(at(line)("the file is damaged, or from a later version of Hanxin".to_owned()));
        }
        let mut occupants = <[Occupant; 6]>::default();
        while let Some((line, text)) = lines.next_if(|(_, text)| header.is_some() && text.contains(':')) {
            read_occupant(text, &mut occupants).map_err(at(line))?;
        }
        let first = lines.peek().map_or(1, |&(line, _)| line);
        let words = lines.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
        let mut length = usize::MAX;
        if header.is_some() {
            let (before, (line, last)) = words.clone().enumerate().last().unwrap_or((0, (first, "")));
            if last != END {
                return Err(at(line)(format!("the file is cut short: its last word must be '{END}'")));
            }
            length = before;
        }
        let mut words = words.take(length);
        let start = words.by_ref().map(|(_, word)| word).take_while(|&word| word != "moves");
        let start = read_start(&start.take(MOST_POSITION_WORDS).collect::<Vec<_>>(), seating).map_err(at(first))?;
        let moves: Vec<_> = words.take(Game::MOST_TURNS + 1).collect();
        match moves.get(Game::MOST_TURNS) {
            Some(&(line, _)) => Err(at(line)(format!("the game is past the limit of {} turns", Game::MOST_TURNS))),
            None => Ok(Script { start, moves, occupants }),
        }
    }

    /// Plays the moves, which must all be legal.
    pub(crate) fn resolve(self) -> Result<Record, ReadError> {
        let mut game = Game::new(self.start);
        for (turn, (line, word)) in (1..).zip(self.moves) {
            let mut play =
                |route: Route| game.play(&route).map_err(|why| format!("{} is not legal here: {why}", quoted(word)));
            word.parse().and_then(&mut play).map_err(|why| ReadError { line, cause: format!("turn {turn}: {why}") })?;
        }
        Ok(Record { game, occupants: self.occupants })
    }
}

fn read_occupant(text: &str, occupants: &mut [Occupant; 6]) -> Result<(), String> {
    let (color, rest) = text.split_once(':').unwrap_or_default();
    let found = Color::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(color.trim()));
    let occupant = &mut occupants[found.ok_or_else(|| format!("{} is not a colour", quoted(color)))? as usize];
    let (player, name) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
    occupant.player = player.parse()?;
    occupant.rename(name)
}

fn read_start(words: &[&str], seating: Option<Seating>) -> Result<Position, String> {
    let start = match words {
        ["startpos"] => Position::start(seating.unwrap_or(Seating::ALL[0])),
        ["startpos", players] if players.bytes().all(|byte| byte.is_ascii_digit()) => Position::start(players.parse()?),
        ["startpos", .., other] => return Err(format!("expected 'moves' before {}", quoted(other))),
        [rows, ..] if rows.contains('/') => words.join(" ").parse()?,
        _ => return Err(format!("expected 'startpos' or a position, not {}", quoted(words.first().unwrap_or(&"")))),
    };
    let found = start.colors().count();
    match seating.map(|seating| seating.0.len()).filter(|&wanted| wanted != found) {
        Some(wanted) => Err(format!("the position has {found} players, not {wanted}")),
        None => Ok(start),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) game: Game,
    /// By colour.
    pub(crate) occupants: [Occupant; 6],
}

impl Record {
    pub(crate) fn new(game: Game) -> Record {
        Record { game, occupants: Default::default() }
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        Script::read(text, None)?.resolve()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let start = self.game.start();
        writeln!(f, "{MAGIC} {VERSION}")?;
        for color in start.colors() {
            let occupant = &self.occupants[color as usize];
            writeln!(f, "{}", format!("{color}: {} {}", occupant.player, occupant.name()).trim_end())?;
        }
        let players = start.colors().count();
        writeln!(
            f,
            "{} moves",
            if start.is_usual_start() { format!("startpos {players}") } else { start.to_string() }
        )?;
        for round in self.game.turns().chunk_by(|&(earlier, _), &(later, _)| (earlier as u8) < later as u8) {
            writeln!(f, "{}", round.iter().map(|(_, mv)| mv.to_string()).collect::<Vec<_>>().join(" "))?;
        }
        writeln!(f, "{END}")
    }
}
