//! The answer of `hanxin judge` to one game.

use serde::Serialize;

use super::classed::ClassedMove;
use super::words::{contested_text, to_move_text};
use crate::analysis::review::Language;
use crate::board::Move;
use crate::records::{Entry, Notation, ReadError};
use crate::rules::{Game, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) rules: Rules,
    pub(crate) explains: bool,
    pub(crate) lists_moves: bool,
    pub(crate) language: Language,
    pub(crate) notation: Notation,
}

/// The fields are those of `--format jsonl`.
#[derive(Default, Serialize)]
pub(crate) struct Answer {
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    result: String,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<Vec<ClassedMove>>,
    /// The result by other referees' reading.
    #[serde(skip_serializing_if = "Option::is_none")]
    contested: Option<String>,
    #[serde(skip)]
    caveat: Option<String>,
    #[serde(flatten)]
    choices: Option<Choices>,
    file: String,
    game: Option<usize>,
}

/// What the side to move can do.
#[derive(Serialize)]
struct Choices {
    fen: String,
    check: bool,
    moves: Vec<String>,
    forfeits: Vec<String>,
}

impl Choices {
    fn new(game: &Game, rules: Rules, notation: Notation) -> Choices {
        let position = game.position();
        let written = |moves: Vec<Move>| moves.into_iter().map(|mv| notation.write(position, mv)).collect();
        Choices {
            fen: position.to_string(),
            check: position.in_check(),
            moves: written(position.legal_moves()),
            forfeits: written(game.forfeits(rules)),
        }
    }

    fn lines(&self) -> [String; 4] {
        let Choices { fen, check, moves, forfeits } = self;
        let list = |name: &str, moves: &[String]| moves.iter().fold(format!("{name}:"), |line, mv| line + " " + mv);
        [format!("fen: {fen}"), format!("check: {check}"), list("moves", moves), list("forfeits", forfeits)]
    }
}

impl Answer {
    pub(crate) fn new(
        entry: &Entry,
        Question { rules, explains, lists_moves, language, notation }: Question,
    ) -> Answer {
        let game = entry.game();
        let (result, reason) = match game.verdict(rules) {
            Some(verdict) => (verdict.outcome.to_string(), verdict.reason.describe(language)),
            None => ("ongoing".to_owned(), to_move_text(game.position().side_to_move(), language)),
        };
        let explanation = (explains && game.position().has_legal_move()).then(|| game.explain(rules.set)).flatten();
        let moves = explanation.iter().flat_map(|explanation| &explanation.moves);
        let contested = explanation.as_ref().and_then(|explanation| explanation.contested);
        Answer {
            line: entry.line(),
            id: entry.id().map(str::to_owned),
            result,
            reason,
            cycle: explains.then(|| moves.map(|mv| ClassedMove::new(mv, language, notation)).collect()),
            contested: contested.map(|outcome| outcome.to_string()),
            caveat: contested.map(|outcome| contested_text(outcome, language)),
            choices: lists_moves.then(|| Choices::new(&game, rules, notation)),
            file: entry.file().to_owned(),
            game: Some(entry.number()),
        }
    }

    pub(crate) fn illegal(error: &ReadError) -> Answer {
        Answer {
            line: error.line(),
            result: "illegal".to_owned(),
            reason: error.cause().to_owned(),
            id: error.id().map(str::to_owned),
            file: error.file().to_owned(),
            game: Some(error.number()).filter(|&number| number > 0),
            ..Answer::default()
        }
    }

    /// Any explanation follows on indented lines.
    pub(crate) fn text(&self) -> String {
        let choices = self.choices.as_ref().map(Choices::lines);
        let lines =
            self.cycle.iter().flatten().map(|mv| &mv.sentence).chain(&self.caveat).chain(choices.iter().flatten());
        lines.fold(format!("{}\t{}", self.result, self.reason), |text, line| text + "\n  " + line)
    }
}
