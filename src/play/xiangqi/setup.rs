//! What is chosen before a game: the players, the clock, the start and the rules.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::messages;
use crate::board::{Move, Position, Setup, Square};
use crate::play::refusal::Refusal;
use crate::records::Record;
use crate::rules::RuleSet;
use crate::search::Skill;

/// The longest that the engine thinks of one move, whatever it was asked for.
pub(super) const LONGEST_THOUGHT: Duration = Duration::from_secs(60);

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
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub(super) enum Player {
    /// Whoever opened the room.
    #[default]
    Host,
    Guest,
    Level(usize),
    Depth(u32),
    Milliseconds(u64),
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
            Player::Host | Player::Guest => None,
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
        if self.has_guest() && !self.players.contains(&Player::Host) {
            Err(Refusal::malformed("a guest plays against the host"))
        } else if self.clock.is_some_and(|clock| !(1..=86_400).contains(&clock.seconds) || clock.increment > 3600) {
            Err(Refusal::malformed("a clock has from a second to a day, and adds at most an hour"))
        } else if self.handicap.is_some() && (self.fen.is_some() || self.study) {
            Err(Refusal::malformed("a handicap is for a game from the usual start"))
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

    pub(super) fn new_record(&self) -> Result<Record, Refusal> {
        let mut record = Record::new(self.start()?);
        record.set_tag("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string());
        for (tag, player) in ["Red", "Black"].into_iter().zip(self.players) {
            player.engine_name().inspect(|name| record.set_tag(tag, name));
        }
        self.clock.inspect(|clock| record.set_tag("TimeControl", format!("{}+{}", clock.seconds, clock.increment)));
        Ok(record)
    }
}

/// Where a legal free move leads, with Red to move again. It may not capture, check or cross the river.
pub(super) fn after_free_move(position: &Position, mv: Move) -> Option<Position> {
    let mut after = position.clone();
    after.play(mv).ok().filter(|()| !position.is_capture(mv) && mv.to().rank() < 5)?;
    let mut setup = after.setup();
    (setup.side_to_move, setup.halfmove_clock) = (position.side_to_move(), 0);
    setup.validate().ok()
}
