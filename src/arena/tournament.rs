//! A whole match or tournament: handing games to tables, and collecting their results.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::Context;
use crossbeam_channel::Sender;

use super::adjudication::Adjudication;
use super::archive::Archive;
use super::limits::Patience;
use super::openings::Openings;
use super::player::Entrant;
use super::schedule::Schedule;
use super::standings::Standings;
use super::state::Settings;
use super::stats::{Hypothesis, Sprt};
use super::stop::Stop;
use super::table::{Played, Table};
use crate::rules::{RuleSet, Rules};

pub(crate) struct Tournament {
    /// At least two, with different names.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) schedule: Schedule,
    pub(crate) openings: Openings,
    pub(crate) rules: Rules,
    pub(crate) adjudication: Adjudication,
    pub(crate) patience: Patience,
    /// For the first engine.
    pub(crate) sprt: Option<Sprt>,
    pub(crate) jobs: u16,
}

/// A tournament under way.
pub(crate) struct Run<'a> {
    tournament: &'a Tournament,
    archive: Option<Archive>,
    pub(crate) standings: Standings,
}

impl Tournament {
    pub(crate) fn begin(&self, pgn: Option<&Path>, resume: bool) -> anyhow::Result<Run<'_>> {
        let mut standings = Standings::new(&self.schedule);
        let archive = pgn.map(|path| Archive::open(path, self.settings(), resume, &mut standings)).transpose()?;
        Ok(Run { tournament: self, archive, standings })
    }

    pub(crate) fn is_finished(&self, standings: &Standings) -> bool {
        let all_played =
            |total| standings.games() >= total && (1..=total).all(|game| standings.played().contains(&game));
        self.accepted(standings).is_some() || self.schedule.total().is_some_and(all_played)
    }

    pub(super) fn accepted(&self, standings: &Standings) -> Option<Hypothesis> {
        self.sprt?.accepted(standings.total(0).pentanomial)
    }

    /// What gives a game's number and result their meaning. The texts are part of the state's format.
    fn settings(&self) -> Settings {
        let rule_set = match self.rules.set {
            RuleSet::Asian => "asian",
            RuleSet::Computer => "computer",
        };
        let shared = [
            ("the number of pairings", Some(self.schedule.pairings.len().to_string())),
            ("the set of openings", Some(self.openings.identity())),
            ("--rules", Some(rule_set.into())),
            ("--move-limit", self.rules.move_limit.map(|plies| plies.to_string())),
            ("--adjudicate-win", self.adjudication.win.map(|threshold| threshold.to_string())),
            ("--adjudicate-draw", self.adjudication.draw.map(|threshold| threshold.to_string())),
        ];
        let shared = shared.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let engines =
            self.entrants.iter().zip(1..).map(|(entrant, place)| (format!("engine {place}"), entrant.identity()));
        shared.chain(engines).collect()
    }
}

impl Run<'_> {
    /// Plays until the tournament is finished or `stop` is raised. A game is on disk before `observe` hears of it.
    pub(crate) fn play(
        &mut self,
        stop: &Stop,
        mut observe: impl FnMut(&Played, &Standings) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let tournament = self.tournament;
        let (earlier, counter) = (self.standings.played().clone(), AtomicU64::new(1));
        let next_game = || {
            let mut numbers = std::iter::repeat_with(|| counter.fetch_add(1, Ordering::Relaxed));
            let number = numbers.find(|number| !earlier.contains(number))?;
            (tournament.schedule.total().is_none_or(|total| number <= total) && !stop.is_raised()).then_some(number)
        };
        thread::scope(|scope| {
            let mut collect = || {
                let (sender, results) = crossbeam_channel::bounded(tournament.jobs.into());
                for _ in 0..if tournament.is_finished(&self.standings) { 0 } else { tournament.jobs } {
                    let (table, sender) = (Table::new(tournament, stop), sender.clone());
                    let work = move || serve(table, next_game, &sender);
                    thread::Builder::new().spawn_scoped(scope, work).context("cannot run that many jobs")?;
                }
                drop(sender);
                for played in results {
                    let played = played?;
                    self.archive.as_mut().map_or(Ok(()), |archive| archive.add(played.result, &played.pgn))?;
                    self.standings.add(played.result);
                    observe(&played, &self.standings)?;
                    if tournament.is_finished(&self.standings) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let collected = collect();
            stop.raise();
            collected
        })?;
        self.archive.take().filter(|_| tournament.is_finished(&self.standings)).map_or(Ok(()), Archive::finish)
    }
}

fn serve(mut table: Table, next_game: impl Fn() -> Option<u64>, results: &Sender<anyhow::Result<Played>>) {
    while let Some(played) = next_game().and_then(|number| table.play(number).transpose()) {
        if results.send(played).is_err() {
            break;
        }
    }
    table.close();
}
