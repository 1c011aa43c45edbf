//! What is chosen before a game: the players, the clock, the start and the rules.

use std::time::Duration;

use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::messages;
use crate::board::{Position, Setup, Square};
use crate::play::refusal::Refusal;
use crate::records::Record;
use crate::rules::RuleSet;
use crate::search::Skill;

/// The longest that the engine thinks of one move, whatever it was asked for.
pub(super) const LONGEST_THOUGHT: Duration = Duration::from_mins(1);
pub(super) const NAME_TAGS: [&str; 2] = ["Red", "Black"];
const LONGEST_NAME: usize = 60;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terms {
    /// Red and Black.
    pub(super) players: [Player; 2],
    pub(super) clock: Option<TimeControl>,
    pub(super) handicap: Option<Handicap>,
    pub(super) fen: Option<String>,
    /// The name of a rule set. Without one, the game has the server's.
    pub(super) rules: Option<String>,
    /// Whether it is a board to try moves on, with no result.
    #[serde(default)]
    pub(super) study: bool,
    /// Those of the people who play.
    #[serde(default, skip_serializing)]
    pub(super) names: [String; 2],
    /// The minutes by which the host's time is ahead of UTC, for the game's date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) zone: Option<i16>,
    /// For the mistakes of a level or a rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) exercise: Option<Exercise>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub(super) enum Player {
    /// Whoever opened the room.
    #[default]
    Host,
    Guest,
    Level(usize),
    Elo(u32),
    Depth(u32),
    Milliseconds(u64),
    /// The engine that the command line names.
    Other,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Exercise {
    /// A textbook ending, by its English name. A random one has that material in some other won position.
    Endgame {
        name: String,
        #[serde(default)]
        random: bool,
    },
    Puzzle {
        solution: Vec<String>,
        /// The move of a game that is to be bettered.
        mistake: Option<String>,
        #[serde(default)]
        title: String,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct TimeControl {
    pub(super) seconds: u32,
    pub(super) increment: u32,
}

/// By custom whoever gives pieces plays Red, and whoever gives moves plays Black.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Handicap {
    TwoMoves,
    ThreeMoves,
    Horse,
    TwoHorses,
    Chariot,
    NinePieces,
}

impl Player {
    pub(super) fn is_engine(self) -> bool {
        !matches!(self, Player::Host | Player::Guest)
    }

    fn engine_name(self) -> Option<String> {
        match self {
            Player::Host | Player::Guest | Player::Other => None,
            Player::Elo(elo) => Some(format!("Hanxin Elo {elo}")),
            Player::Level(level) => Some(format!("Hanxin level {level}")),
            Player::Depth(depth) => Some(format!("Hanxin depth {depth}")),
            Player::Milliseconds(time) => Some(format!("Hanxin {time} ms")),
        }
    }

    fn check(self) -> Result<(), String> {
        match self {
            Player::Level(level) if !(1..=Skill::FULL).contains(&level) => {
                Err(format!("a level is from 1 to {}", Skill::FULL))
            }
            Player::Elo(elo) if !Skill::RATINGS.contains(&elo) => {
                Err(format!("a rating is from {} to {}", Skill::RATINGS.start(), Skill::RATINGS.end()))
            }
            Player::Depth(depth) if !(1..=64).contains(&depth) => Err("a depth is from 1 to 64".into()),
            Player::Milliseconds(time) if time == 0 || Duration::from_millis(time) > LONGEST_THOUGHT => {
                Err("the time for a move is from 1 ms to 60 seconds".into())
            }
            _ => Ok(()),
        }
    }
}

impl Terms {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.players.iter().try_for_each(|player| player.check()).map_err(Refusal::malformed)?;
        self.rule_set()?;
        self.names.iter().try_for_each(|name| check_name(name))?;
        if self.has_guest() && !self.players.contains(&Player::Host) {
            Err(Refusal::malformed("a guest plays against the host"))
        } else if self.clock.is_some_and(|clock| !(1..=86_400).contains(&clock.seconds) || clock.increment > 3600) {
            Err(Refusal::malformed("a clock has from a second to a day, and adds at most an hour"))
        } else if self.handicap.is_some() && (self.fen.is_some() || self.study) {
            Err(Refusal::malformed("a handicap is for a game from the usual start"))
        } else if self.exercise.is_some() && (self.has_guest() || self.study || self.handicap.is_some()) {
            Err(Refusal::malformed("an exercise is played against the engine, with no handicap"))
        } else {
            Ok(())
        }
    }

    pub(super) fn rule_set(&self) -> Result<Option<RuleSet>, Refusal> {
        self.rules.as_deref().map(str::parse).transpose().map_err(Refusal::malformed)
    }

    pub(super) fn has_guest(&self) -> bool {
        self.players.contains(&Player::Guest)
    }

    /// How many moves Red makes before the first that Black answers.
    pub(super) fn free_moves(&self) -> u8 {
        match self.handicap {
            Some(Handicap::TwoMoves) => 1,
            Some(Handicap::ThreeMoves) => 2,
            _ => 0,
        }
    }

    pub(super) fn start(&self) -> Result<Position, Refusal> {
        if let Some(fen) = &self.fen {
            return Ok(fen.parse().map_err(|error| messages::bad_fen(&error))?);
        }
        let given: &[(u8, u8)] = match self.handicap {
            Some(Handicap::Horse) => &[(1, 0)],
            Some(Handicap::TwoHorses) => &[(1, 0), (7, 0)],
            Some(Handicap::Chariot) => &[(0, 0)],
            Some(Handicap::NinePieces) => &[(2, 0), (3, 0), (5, 0), (6, 0), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)],
            _ => &[],
        };
        let mut setup = Setup::start();
        given.iter().filter_map(|&(file, rank)| Square::new(file, rank)).for_each(|square| setup.set(square, None));
        Ok(setup.validate().map_err(|error| messages::bad_setup(&error))?)
    }

    /// `other` is the name of the other engine.
    pub(super) fn new_record(&self, other: Option<&str>) -> Result<Record, Refusal> {
        let mut record = Record::new(self.start()?);
        let zone = Offset::from_seconds(60 * i32::from(self.zone.unwrap_or(0))).map_err(Refusal::malformed)?;
        record.set_tag("Date", zone.to_datetime(jiff::Timestamp::now()).strftime("%Y.%m.%d").to_string());
        for ((tag, player), given) in NAME_TAGS.into_iter().zip(self.players).zip(&self.names) {
            let name = other.filter(|_| player == Player::Other).map(str::to_owned).or_else(|| player.engine_name());
            Some(name.as_ref().unwrap_or(given))
                .filter(|name| !name.is_empty())
                .inspect(|name| record.set_tag(tag, name));
        }
        self.clock.inspect(|clock| record.set_tag("TimeControl", format!("{}+{}", clock.seconds, clock.increment)));
        Ok(record)
    }
}

pub(super) fn check_name(name: &str) -> Result<(), Refusal> {
    let refusal = || Refusal::malformed(format_args!("a name has at most {LONGEST_NAME} characters"));
    (name.chars().count() <= LONGEST_NAME).ok_or_else(refusal)
}
