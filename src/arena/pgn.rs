//! A played game as PGN.

use std::time::Duration;

use super::fault::FaultKind;
use super::player::{Assessment, Entrant};
use super::referee::{Ending, Scoresheet, Termination};
use crate::records::{NodeId, Notation, Record};

pub(super) fn write(number: u64, [red, black]: [&Entrant; 2], sheet: &Scoresheet, ending: &Ending) -> String {
    let mut record = Record::from(&sheet.game);
    record.set_result(Some(ending.outcome));
    record.set_tag("Event", "hanxin match");
    record.set_tag("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string());
    record.set_tag("Round", number.to_string());
    record.set_tag("Red", &red.name);
    record.set_tag("Black", &black.name);
    record.set_tag("RedLimits", red.spec.limits.to_string());
    record.set_tag("BlackLimits", black.spec.limits.to_string());
    record.set_tag("Termination", termination(ending.termination));
    record.set_tag("Reason", &ending.reason);

    let nodes: Vec<NodeId> = record.main_line().collect();
    let (opening, played) = nodes.split_at(nodes.len() - sheet.notes.len());
    for &node in opening {
        record.add_comment(node, "book");
    }
    for (&node, &(assessment, time)) in played.iter().zip(&sheet.notes) {
        record.add_comment(node, &comment(assessment, time));
    }
    record.to_pgn(Notation::Iccs)
}

/// The words of the PGN standard.
fn termination(termination: Termination) -> &'static str {
    match termination {
        Termination::Normal => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Fault(FaultKind::Time) => "time forfeit",
        Termination::Fault(FaultKind::IllegalMove) => "rules infraction",
        Termination::Fault(_) => "abandoned",
    }
}

/// `+0.35/12 0.105s`, which tools for chess matches write and read too.
fn comment(Assessment { score, depth }: Assessment, time: Duration) -> String {
    let score = score.map(|score| format!("{score}/{} ", depth.unwrap_or(0)));
    format!("{}{:.3}s", score.unwrap_or_default(), time.as_secs_f64())
}
