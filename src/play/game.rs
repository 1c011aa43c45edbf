//! All that the server knows of a game. Requests and views are JSON whose shape the game and its page agree on.

use serde_json::Value;

use super::refusal::Refusal;
use super::seat::Seats;
use crate::search::Control;

pub(crate) type Games = Vec<Box<dyn Game>>;

/// Slow work, done with no lock held. It must end within about a minute, and sooner if it is told to stop.
pub(crate) type Task<T> = Box<dyn FnOnce(&Control) -> Result<T, Refusal> + Send>;

/// A kind of game.
pub(crate) trait Game: Send + Sync {
    /// Its name in routes and in stored rooms.
    fn name(&self) -> &'static str;
    fn create(&self, setup: &Value) -> Result<Box<dyn GameState>, Refusal>;
    /// The reverse of [`GameState::save`].
    fn restore(&self, saved: &Value) -> Result<Box<dyn GameState>, Refusal>;
    /// What a user's file holds.
    fn list(&self, file: &[u8]) -> Result<Value, Refusal>;
    /// One of the games that `list` found.
    fn open(&self, file: &[u8], index: usize) -> Result<Box<dyn GameState>, Refusal>;
    /// The same, as a puzzle to solve.
    fn open_as_puzzle(&self, _file: &[u8], _index: usize) -> Result<Box<dyn GameState>, Refusal> {
        Err(Refusal::malformed("this game has no puzzles"))
    }
    /// A quick question that needs no table.
    fn ask(&self, query: &Value) -> Result<Value, Refusal>;
}

/// One game being played.
pub(crate) trait GameState: Send {
    /// For each seat, whether it is for a guest. The others belong to whoever opened the room.
    fn guests(&self) -> Vec<bool>;
    /// Changes whenever a move that is being thought of, or a proposal, would be out of date.
    fn stamp(&self) -> u64;
    /// What the holder of `seats` sees, `at` some earlier turn or else now.
    fn view(&self, seats: Seats, at: Option<usize>) -> Value;
    /// A refusal leaves the table as it was.
    fn act(&mut self, actor: Actor, action: &Value) -> Result<Effect, Refusal>;
    /// Whether a proposal of that kind outlasts the change that was just made, by its maker or by someone else.
    fn keeps(&self, proposal: &str, is_makers_doing: bool) -> bool;
    /// The moves that a proposal of that kind would take back or play again.
    fn moves_at_stake(&self, proposal: &str, by: Seats) -> Vec<Value>;
    /// Lets time pass, and says whether that changed the view. Clocks wait while nobody is there.
    fn tick(&mut self, is_attended: bool) -> bool;
    /// Whether what `save` gives changes as time passes.
    fn has_running_clock(&self) -> bool;
    /// If a computer is to move, the search for its action.
    fn computer_turn(&self) -> Option<Task<Value>>;
    /// A question that changes nothing, such as for a hint.
    fn ask(&self, seats: Seats, query: &Value) -> Result<Task<QueryResult>, Refusal>;
    fn save(&self) -> Value;
    fn worth(&self) -> Worth;
    /// What a list of games says of it.
    fn summary(&self) -> Value;
}

/// What would be lost with a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Worth {
    Nothing,
    /// It is as it was in the file that it came from.
    Copy,
    Work,
}

#[derive(Clone, Copy)]
pub(crate) enum Actor {
    Computer,
    Person {
        seats: Seats,
        /// Whether everyone else has agreed, as they have if there is nobody else.
        has_consent: bool,
    },
}

pub(crate) enum Effect {
    Done,
    /// It was done, and put an end to this game, which is to get a room of its own.
    Replaced(Box<dyn GameState>),
    /// Nothing was done. The room asks the others, and tries again if they agree. If it means the same whoever
    /// asks, then asking too is agreeing.
    NeedsConsent {
        is_mutual: bool,
    },
}

pub(crate) enum QueryResult {
    Data(Value),
    /// A web page, which the room keeps until the next.
    Page(String),
}
