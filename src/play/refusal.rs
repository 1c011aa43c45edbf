//! Saying no, in a form that the page can put into the reader's language.

use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Something to tell a person. The page looks `code` up, fills `details` in, and falls back on the English `text`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Message {
    code: &'static str,
    text: String,
    details: Value,
    /// The lines that explain a ruling, each in English and in Chinese.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) grounds: Vec<[String; 2]>,
}

impl Message {
    pub(super) fn new(code: &'static str, text: impl ToString) -> Message {
        Message { code, text: text.to_string(), details: Value::Null, grounds: Vec::new() }
    }

    pub(super) fn with(self, details: Value) -> Message {
        Message { details, ..self }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", message.text)]
pub(crate) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) message: Message,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, code: &'static str, text: impl ToString) -> Refusal {
        Refusal { status, message: Message::new(code, text) }
    }

    /// A request that makes no sense in any state.
    pub(super) fn malformed(text: impl ToString) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, "malformed", text)
    }

    /// A request that the game does not allow now.
    pub(super) fn rule(code: &'static str, text: impl ToString) -> Refusal {
        Message::new(code, text).into()
    }

    /// A request that was meant for an earlier state of the game.
    pub(super) fn stale() -> Refusal {
        Refusal::rule("stale", "the game has moved on")
    }

    pub(super) fn out_of_turn() -> Refusal {
        Refusal::rule("notYourTurn", "it is not your turn")
    }

    pub(super) fn game_over() -> Refusal {
        Refusal::rule("over", "the game is over")
    }

    pub(super) fn failure(text: impl ToString) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "failure", text)
    }
}

impl From<Message> for Refusal {
    fn from(message: Message) -> Refusal {
        Refusal { status: StatusCode::CONFLICT, message }
    }
}

pub(super) fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(Refusal::malformed)
}

pub(super) fn allow(is_allowed: bool) -> Result<(), Refusal> {
    require(is_allowed.then_some(()))
}

/// What an action needs, or a refusal if there is none just now.
pub(super) fn require<T>(needed: Option<T>) -> Result<T, Refusal> {
    needed.ok_or_else(|| Refusal::rule("notNow", "that cannot be done now"))
}
