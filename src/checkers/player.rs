//! Who sits at a corner.

use std::fmt;
use std::str::FromStr;

use super::{Level, quoted};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Player {
    /// A person at the screen where the game was opened.
    #[default]
    Host,
    /// A person who joins by a link.
    Guest,
    Computer(Level),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Player, String> {
        match (text, text.strip_prefix("level")) {
            ("host", _) => Ok(Player::Host),
            ("guest", _) => Ok(Player::Guest),
            (_, Some(level)) => level.parse().map(Player::Computer),
            _ => Err(format!("{} is not a player: write host, guest, or a level such as level2", quoted(text))),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Player::Host => f.write_str("host"),
            Player::Guest => f.write_str("guest"),
            Player::Computer(level) => write!(f, "level{level}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Occupant {
    pub(crate) player: Player,
    name: String,
}

impl Occupant {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// A name is kept to one line.
    pub(crate) fn rename(&mut self, name: &str) -> Result<(), String> {
        if name.chars().count() > LONGEST_NAME {
            return Err(format!("a name has at most {LONGEST_NAME} characters"));
        }
        self.name = name.replace(char::is_control, " ").trim().to_owned();
        Ok(())
    }
}
