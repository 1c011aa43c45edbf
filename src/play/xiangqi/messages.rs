//! The rules' reasons and refusals, as messages that `web/src/xiangqi/reasons.js` can translate.

use serde_json::{Value, json};

use crate::analysis::review::Language;
use crate::analysis::rulings::{ClassedMove, contested_text};
use crate::board::{Color, FenError, IllegalMove, Piece, PieceKind, Setup, SetupError, Square};
use crate::play::refusal::Message;
use crate::records::Notation;
use crate::rules::{Conduct, Explanation, Game, Outcome, Reason, RuleSet};

fn side(color: Color) -> Value {
    json!({ "side": color.to_string() })
}

pub(super) fn illegal(error: IllegalMove, mover: Color) -> Message {
    let (none, piece) =
        (Value::Null, |kind: PieceKind| json!({ "side": mover.to_string(), "piece": kind.to_string() }));
    let (code, details) = match error {
        IllegalMove::NoPiece(_) => ("noPiece", none),
        IllegalMove::WrongSide(color) => ("wrongSide", side(color)),
        IllegalMove::OwnPiece(_) => ("ownPiece", none),
        IllegalMove::NotItsMove(kind) => ("notItsMove", piece(kind)),
        IllegalMove::LegBlocked(square) => ("legBlocked", json!({ "square": square.to_string() })),
        IllegalMove::EyeBlocked(square) => {
            ("eyeBlocked", json!({ "side": mover.to_string(), "piece": "elephant", "square": square.to_string() }))
        }
        IllegalMove::CrossesRiver => ("crossesRiver", piece(PieceKind::Elephant)),
        IllegalMove::SidewaysTooSoon => ("sidewaysTooSoon", piece(PieceKind::Pawn)),
        IllegalMove::LeavesPalace(kind) => ("leavesPalace", piece(kind)),
        IllegalMove::PathBlocked(kind) => ("pathBlocked", piece(kind)),
        IllegalMove::NeedsOneScreen => ("needsOneScreen", none),
        IllegalMove::KingsFace => ("kingsWouldFace", none),
        IllegalMove::KingInCheck => ("kingInCheck", piece(PieceKind::King)),
    };
    Message::new(code, error).with(details)
}

/// No game can put two pawns on one file before they cross the river, but compositions do.
pub(super) fn doubled_pawns(setup: &Setup) -> Option<Message> {
    let mut pawns = Square::all().filter_map(|square| {
        let pawn =
            setup.get(square).filter(|piece| piece.kind == PieceKind::Pawn && !square.is_across_river(piece.color))?;
        let above = Square::new(square.file(), square.rank() + 1).filter(|above| !above.is_across_river(pawn.color))?;
        (setup.get(above) == Some(pawn)).then_some((pawn.color, square))
    });
    let (color, square) = pawns.next()?;
    let details = json!({ "side": color.to_string(), "piece": "pawn", "square": square.to_string() });
    Some(Message::new("doubledPawns", "two pawns on one file have not crossed the river").with(details))
}

pub(super) fn bad_setup(error: &SetupError) -> Message {
    let (code, details) = match *error {
        SetupError::MissingKing(color) => ("missingKing", json!({ "side": color.to_string(), "piece": "king" })),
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
        Conduct::Chases { victim, since, .. } => {
            Some(Message::new("chases", "perpetual chase").with(
                json!({ "side": side, "since": since, "owner": (!color).to_string(), "piece": victim.to_string() }),
            ))
        }
    }
}

/// 0 for Red's win, 1 for Black's and 2 for a draw.
pub(super) fn outcome_number(outcome: Outcome) -> usize {
    if let Outcome::Win(winner) = outcome { winner as usize } else { 2 }
}
