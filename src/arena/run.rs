//! A tournament under way: handing games to jobs, and collecting their results.

use std::thread;

use super::archive::Archive;
use super::job::{Job, Played};
use super::standings::Standings;
use super::state::SHARD_SETTING;
use super::stop::Stop;
use super::tournament::Tournament;
use crate::runs::{Order, Output, Settings, Shard, map_scoped};

pub(crate) struct Run<'a> {
    tournament: &'a Tournament,
    archive: Option<Archive>,
    pub(crate) standings: Standings,
    /// The tournament's, less any that a resumed match has no record of.
    pub(crate) settings: Settings,
}

impl<'a> Run<'a> {
    pub(crate) fn begin(tournament: &'a Tournament, pgn: Option<&Output>, resume: bool) -> anyhow::Result<Run<'a>> {
        let schedule = &tournament.contest.schedule;
        let (mut standings, mut settings) = (Standings::new(schedule), tournament.settings());
        if schedule.shard != Shard::WHOLE {
            settings.insert(SHARD_SETTING.into(), schedule.shard.to_string());
        }
        let journal = pgn.map(Output::journal).transpose()?;
        let archive = journal.map(|pgn| Archive::open(pgn, &mut settings, resume, &mut standings)).transpose()?;
        settings.remove(SHARD_SETTING);
        Ok(Run { tournament, archive, standings, settings })
    }

    /// Plays until the tournament is finished or `stop` is raised. A game is on disk before `observe` hears of it.
    pub(crate) fn play(
        &mut self,
        stop: &Stop,
        mut observe: impl FnMut(&Played, &Standings) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (tournament, contest) = (self.tournament, &self.tournament.contest);
        let earlier = self.standings.played().clone();
        let unplayed = contest.schedule.numbers().filter(|number| !earlier.contains(number));
        let count = if contest.is_finished(&self.standings) { 0 } else { tournament.jobs };
        let jobs = (0..count).map(|_| Job::new(tournament, stop)).collect();
        thread::scope(|scope| {
            let collect = || {
                let numbers = unplayed.take_while(|_| !stop.is_raised());
                for played in map_scoped(scope, Order::OfFinishing, jobs, numbers, Job::play)? {
                    let Some(played) = played?? else { continue };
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
