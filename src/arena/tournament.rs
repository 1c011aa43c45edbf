//! A whole match or tournament: handing games to tables, and collecting their results.

use std::path::Path;
use std::sync::Mutex;
use std::thread;

use anyhow::Context;
use crossbeam_channel::Sender;

use super::adjudication::Adjudication;
use super::archive::Archive;
use super::contest::Contest;
use super::limits::Patience;
use super::openings::Openings;
use super::player::Entrant;
use super::standings::Standings;
use super::state::SHARD_SETTING;
use super::stop::Stop;
use super::table::{Played, Table};
use crate::rules::Rules;
use crate::runs::{Settings, Shard};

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

/// A tournament under way.
pub(crate) struct Run<'a> {
    tournament: &'a Tournament,
    archive: Option<Archive>,
    pub(crate) standings: Standings,
}

impl Tournament {
    pub(crate) fn begin(&self, pgn: Option<&Path>, resume: bool) -> anyhow::Result<Run<'_>> {
        let (mut standings, mut settings) = (Standings::new(&self.contest.schedule), self.settings());
        if self.contest.schedule.shard != Shard::WHOLE {
            settings.insert(SHARD_SETTING.into(), self.contest.schedule.shard.to_string());
        }
        let archive = pgn.map(|path| Archive::open(path, settings, resume, &mut standings)).transpose()?;
        Ok(Run { tournament: self, archive, standings })
    }

    /// What gives a game's number and result their meaning. The texts are part of the state's format.
    pub(crate) fn settings(&self) -> Settings {
        let shared = [
            ("the number of pairings", Some(self.contest.schedule.pairings.len().to_string())),
            ("the set of openings", Some(self.openings.identity())),
            ("--rules", Some(self.rules.set.name().into())),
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
        let (tournament, contest) = (self.tournament, &self.tournament.contest);
        let earlier = self.standings.played().clone();
        let unplayed = Mutex::new(contest.schedule.numbers().filter(|number| !earlier.contains(number)));
        let next_game = || unplayed.lock().ok()?.next().filter(|_| !stop.is_raised());
        thread::scope(|scope| {
            let mut collect = || {
                let (sender, results) = crossbeam_channel::bounded(tournament.jobs.into());
                for _ in 0..if contest.is_finished(&self.standings) { 0 } else { tournament.jobs } {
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
                    if contest.is_finished(&self.standings) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let collected = collect();
            stop.raise();
            collected
        })?;
        self.archive.take().filter(|_| contest.is_finished(&self.standings)).map_or(Ok(()), Archive::finish)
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
