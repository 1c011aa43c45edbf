//! The rules' reasons and refusals, as messages that `web/src/xiangqi/reasons.js` can translate.

use serde_json::{Value, json};

use crate::analysis::review::Language;
use crate::analysis::rulings::{ClassedMove, contested_text};
use crate::board::{Color, FenError, IllegalMove, Piece, SetupError};
use crate::play::refusal::Message;
use crate::records::Notation;
use crate::rules::{Conduct, Explanation, Game, Outcome, Reason, RuleSet};

fn side(color: Color) -> Value {
    json!({ "side": color.to_string() })
}

pub(super) fn illegal(error: IllegalMove) -> Message {
    let none = Value::Null;
    let (code, details) = match error {
        IllegalMove::NoPiece(_) => ("noPiece", none),
        IllegalMove::WrongSide(color) => ("wrongSide", side(color)),
        IllegalMove::OwnPiece(_) => ("ownPiece", none),
        IllegalMove::NotItsMove(kind) => ("notItsMove", json!({ "piece": kind.to_string() })),
        IllegalMove::LegBlocked(square) => ("legBlocked", json!({ "square": square.to_string() })),
        IllegalMove::EyeBlocked(square) => ("eyeBlocked", json!({ "square": square.to_string() })),
        IllegalMove::CrossesRiver => ("crossesRiver", none),
        IllegalMove::SidewaysTooSoon => ("sidewaysTooSoon", none),
        IllegalMove::LeavesPalace(kind) => ("leavesPalace", json!({ "piece": kind.to_string() })),
        IllegalMove::PathBlocked(kind) => ("pathBlocked", json!({ "piece": kind.to_string() })),
        IllegalMove::NeedsOneScreen => ("needsOneScreen", none),
        IllegalMove::KingsFace => ("kingsWouldFace", none),
        IllegalMove::KingInCheck => ("kingInCheck", none),
    };
    Message::new(code, error).with(details)
}

pub(super) fn bad_setup(error: &SetupError) -> Message {
    let (code, details) = match *error {
        SetupError::MissingKing(color) => ("missingKing", side(color)),
        SetupError::TooMany(Piece { color, kind }, _) => {
            ("tooMany", json!({ "side": color.to_string(), "piece": kind.to_string(), "most": kind.full_count() }))
        }
        SetupError::Unreachable(Piece { color, kind }, square) => (
            "unreachable",
            json!({ "side": color.to_string(), "piece": kind.to_string(), "square": square.to_string() }),
        ),
        SetupError::KingsFace => ("kingsFace", Value::Null),
        SetupError::WaitingSideInCheck(color) => ("waitingSideInCheck", side(color)),
    };
    Message::new(code, error).with(details)
}

pub(super) fn bad_fen(error: &FenError) -> Message {
    match error {
        FenError::Impossible(error) => bad_setup(error),
        _ => Message::new("badFen", error),
    }
}

/// Why a game is over, with the class of each move if it was ruled on.
pub(super) fn reason(game: &Game, reason: &Reason, set: RuleSet) -> Message {
    let offences = |red, black| {
        let offences = [offence(Color::Red, red), offence(Color::Black, black)];
        json!({ "offences": offences.into_iter().flatten().collect::<Vec<_>>() })
    };
    let (code, details) = match reason {
        Reason::Checkmate(color) => ("checkmate", side(*color)),
        Reason::Stalemate(color) => ("stalemate", side(*color)),
        Reason::Repetition { red, black } => ("repetition", offences(red, black)),
        Reason::NineMoves { red, black } => ("nineMoves", offences(red, black)),
        Reason::RedMustVary { red, black } => ("redMustVary", offences(red, black)),
        Reason::MoveLimit(plies) => ("moveLimit", json!({ "plies": plies })),
        Reason::DeadMaterial => ("deadMaterial", Value::Null),
    };
    let is_ruling = details.get("offences").is_some();
    let mut message = Message::new(code, reason).with(details);
    message.grounds.extend(is_ruling.then(|| game.explain(set)).flatten().iter().flat_map(grounds));
    message
}

fn grounds(explanation: &Explanation) -> impl Iterator<Item = [String; 2]> {
    const STYLES: [(Language, Notation); 2] =
        [(Language::English, Notation::Wxf), (Language::Chinese, Notation::Chinese)];
    let moves = explanation
        .moves
        .iter()
        .map(|mv| STYLES.map(|(language, notation)| ClassedMove::new(mv, language, notation).sentence));
    moves.chain(explanation.contested.map(|other| STYLES.map(|(language, _)| contested_text(other, language))))
}

fn offence(color: Color, conduct: &Conduct) -> Option<Message> {
    let side = color.to_string();
    match conduct {
        Conduct::Allowed => None,
        Conduct::Checks { since } => {
            Some(Message::new("checks", "perpetual check").with(json!({ "side": side, "since": since })))
        }
        Conduct::Threatens { since, .. } => {
            Some(Message::new("threatens", "perpetual threats").with(json!({ "side": side, "since": since })))
        }
        Conduct::Chases { victim, since, .. } => Some(
            Message::new("chases", "perpetual chase")
                .with(json!({ "side": side, "since": since, "piece": victim.to_string() })),
        ),
    }
}

/// 0 for Red's win, 1 for Black's and 2 for a draw.
pub(super) fn outcome_number(outcome: Outcome) -> usize {
    if let Outcome::Win(winner) = outcome { winner as usize } else { 2 }
}
