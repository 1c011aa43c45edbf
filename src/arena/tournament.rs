//! The terms of a match or tournament.

use super::adjudication::Adjudication;
use super::contest::Contest;
use super::limits::Patience;
use super::openings::Openings;
use super::player::Entrant;
use crate::rules::Rules;
use crate::runs::{PROGRAM, Settings};
use crate::tablebase::Tablebase;

pub(crate) struct Tournament {
    /// In the order of the contest's names.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) contest: Contest,
    pub(crate) openings: Openings,
    pub(crate) rules: Rules,
    pub(crate) adjudication: Adjudication,
    pub(crate) patience: Patience,
    pub(crate) jobs: u16,
}

impl Tournament {
    /// What gives a game's number and result their meaning. The texts are part of the state's format.
    pub(crate) fn settings(&self) -> Settings {
        let shared = [
            ("the number of pairings", Some(self.contest.schedule.pairings.len().to_string())),
            ("the set of openings", Some(self.openings.identity())),
            ("--rules", Some(self.rules.set.name().into())),
            ("--move-limit", self.rules.move_limit.map(|plies| plies.to_string())),
            ("--adjudicate-win", self.adjudication.win.map(|threshold| threshold.to_string())),
            ("--adjudicate-draw", self.adjudication.draw.map(|threshold| threshold.to_string())),
            ("--adjudicate-tablebase", self.adjudication.tablebase.as_ref().map(Tablebase::fingerprint)),
        ];
        let shared = shared.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let engines = self.entrants.iter().zip(1..).flat_map(|(entrant, place)| {
            let engine = format!("engine {place}");
            [(format!("{PROGRAM}{engine}"), entrant.fingerprint.clone()), (engine, entrant.identity())]
        });
        shared.chain(engines).collect()
    }
}
