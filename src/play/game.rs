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
    /// Lets time pass, and says whether that changed the view. Clocks wait while nobody is there.
    fn tick(&mut self, is_attended: bool) -> bool;
    /// If a computer is to move, the search for its action.
    fn computer_turn(&self) -> Option<Task<Value>>;
    /// A question that changes nothing, such as for a hint.
    fn ask(&self, query: &Value) -> Result<Task<QueryResult>, Refusal>;
    fn save(&self) -> Value;
    /// Whether nothing would be lost with it.
    fn is_blank(&self) -> bool;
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

#[derive(PartialEq)]
pub(crate) enum Effect {
    Done,
    /// Nothing was done. The room asks the others, and tries again if they agree.
    NeedsConsent,
}

pub(crate) enum QueryResult {
    Data(Value),
    /// A web page, which the room keeps until the next.
    Page(String),
}
