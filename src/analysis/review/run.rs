//! Reviewing games on several engines side by side.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::ensure;

use super::Review;
use super::hindsight::{Judge, Searcher, stretches};
use super::players::Players;
use super::writer::Writer;
use crate::analysis::EngineConfig;
use crate::analysis::cells::origin;
use crate::analysis::engines::Thinker;
use crate::records::{Entry, ReadError, Record};
use crate::rules::Game;
use crate::runs::{Inputs, Observer, Order, map_scoped};
use crate::search::{Control, Info, Limits};

/// Reviews the `wanted` games of each file, which count from 1.
pub(crate) fn run(
    inputs: &Inputs,
    wanted: RangeInclusive<usize>,
    (engines, limits): (EngineConfig, &Limits),
    mut writer: Writer,
    observer: &dyn Observer,
) -> anyhow::Result<Players> {
    let (name, mut count, mut players) = (inputs.name(), 0, Players::default());
    let number = |entry: &Result<Entry, ReadError>| entry.as_ref().map_or_else(ReadError::number, Entry::number);
    // A pipe may go on for ever.
    let most = if inputs.is_live() && !inputs.has_several { *wanted.end() } else { usize::MAX };
    let entries = inputs.entries().take(most).inspect(|entry| count = number(entry).max(count));
    let mut entries = entries.filter(|entry| number(entry) == 0 || wanted.contains(&number(entry))).peekable();
    if let Some(Err(error)) = entries.next_if(|entry| entry.as_ref().is_err_and(ReadError::is_fatal)) {
        return Err(error.into());
    }
    // Only all the games together can say whether an earlier review would lose any.
    let earlier = writer.earlier()?;
    let ahead = if earlier.is_some() { Vec::from_iter(entries.by_ref()) } else { Vec::new() };
    let records = Vec::from_iter(ahead.iter().flatten().map(Entry::record));
    if let Some(earlier) = earlier.filter(|_| !records.is_empty()) {
        writer.take_over(earlier, &records)?;
    }
    with_saver(writer, |writer| {
        let writer = || writer.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in ahead.into_iter().chain(entries) {
            entry.as_ref().err().map_or(Ok(()), |error| writer().add_error(error))?;
            let Some(entry) = observer.admit(entry)? else { continue };
            let (game, origin) = (format!("{}: game {}", entry.file(), entry.number()), origin(Ok(&entry)));
            let plies = entry.record().moves().count() as u64;
            if plies == 0 {
                observer.problem(&format_args!("{game} has no moves; `hanxin analyze` takes positions"));
                continue;
            }
            observer.begin(Some(plies), &format!("moves of game {}", entry.number()));
            let advance = |moves: usize, failures: &[String]| {
                failures.iter().for_each(|failure| observer.problem(&format_args!("{game}: {failure}")));
                observer.advance(moves as u64);
            };
            let review = Review::in_parallel(entry.into_record(), engines.clone(), limits, &Control::new(), advance)?;
            players.add(&review);
            writer().add(&review, &origin, &game)?;
        }
        Ok(())
    })?;
    ensure!(count > 0, "{name}: no game was found");
    ensure!(count >= *wanted.start(), "{name}: there is no game {}; the last is game {count}", wanted.start());
    Ok(players)
}

/// Lets `work` add reviews. A save that was put off is made meanwhile, since the next game may be long in coming.
fn with_saver(writer: Writer, work: impl FnOnce(&Mutex<Writer>) -> anyhow::Result<()>) -> anyhow::Result<()> {
    const TICK: Duration = Duration::from_millis(100);
    let (writer, (working, ended)) = (Mutex::new(writer), crossbeam_channel::bounded::<()>(0));
    let lock = || writer.lock().unwrap_or_else(PoisonError::into_inner);
    let worked = thread::scope(|scope| {
        // The next game's save meets any failure here again, and reports it.
        let save =
            || while ended.recv_timeout(TICK).is_err_and(|error| error.is_timeout()) && lock().save_if_due().is_ok() {};
        let _ = thread::Builder::new().spawn_scoped(scope, save);
        let _working = working;
        work(&writer)
    });
    let finished = writer.into_inner().unwrap_or_else(PoisonError::into_inner).finish(worked.is_ok());
    worked.and(finished)
}

/// Where another engine fails, Hanxin does that one search.
struct WithStandIn<'a> {
    thinker: &'a mut Thinker,
    failures: Vec<String>,
}

impl Searcher for WithStandIn<'_> {
    fn new_game(&mut self) {
        self.thinker.engine.new_game();
        self.thinker.other.iter_mut().for_each(|other| other.new_game());
    }

    fn best_line(&mut self, game: &Game, limits: &Limits) -> Info {
        let mut lines = self.thinker.search(game, limits).unwrap_or_else(|failure| {
            self.failures.push(format!("after {} plies, {failure}; Hanxin searched that position", game.moves().len()));
            self.thinker.engine.search(game, limits)
        });
        lines.swap_remove(0)
    }
}

impl Review {
    /// The same as `Review::new`. It tells `advance` how many more moves are done, and how another engine failed in them.
    /// It fails once `control` is stopped.
    pub(crate) fn in_parallel(
        record: Record,
        engines: EngineConfig,
        limits: &Limits,
        control: &Control,
        advance: impl Fn(usize, &[String]),
    ) -> anyhow::Result<Review> {
        let (stretches, rules, engine) =
            (stretches(&record), engines.rules, engines.other.as_ref().map(|it| it.name.clone()));
        let thinkers = EngineConfig { jobs: engines.jobs.min(stretches.len()), ..engines }.thinkers()?;
        let judge = |thinker: &mut Thinker, (game, plies)| {
            let mut searcher = WithStandIn { thinker, failures: Vec::new() };
            (Judge { engine: &mut searcher, rules, limits }.judge_last(game, plies, control), searcher.failures)
        };
        thread::scope(|scope| {
            let mut judgements = Vec::new();
            for stretch in map_scoped(scope, Order::OfTasks, thinkers, stretches, judge)? {
                ensure!(!control.is_stopped(), "the review was stopped");
                let (stretch, failures) = stretch?;
                advance(stretch.len(), &failures);
                judgements.extend(stretch);
            }
            Ok(Review { record, judgements, engine })
        })
    }
}
