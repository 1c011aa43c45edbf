//! Reviewing games on several engines side by side.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::ensure;

use super::Review;
use super::hindsight::{Judge, stretches};
use super::writer::Writer;
use crate::analysis::EngineConfig;
use crate::engine::Engine;
use crate::records::{Entry, Reader, Record};
use crate::runs::{Observer, Order, map_scoped};
use crate::search::{Control, Limits};

/// Reviews the `wanted` games of an input, which count from 1.
pub(crate) fn run(
    reader: Reader,
    wanted: RangeInclusive<usize>,
    (engines, limits): (EngineConfig, &Limits),
    mut writer: Writer,
    observer: &dyn Observer,
) -> anyhow::Result<()> {
    let (name, mut count) = (reader.name().to_owned(), 0);
    let mut entries = reader.take(*wanted.end()).zip(1..).inspect(|_| count += 1).filter_map(|(entry, number)| {
        (wanted.contains(&number) || entry.as_ref().is_err_and(|error| error.line() == 0)).then_some((entry, number))
    });
    // Only all the games together can say whether an earlier review would lose any.
    let earlier = writer.earlier()?;
    let ahead = if earlier.is_some() { Vec::from_iter(entries.by_ref()) } else { Vec::new() };
    let records = Vec::from_iter(ahead.iter().flat_map(|(entry, _)| entry).map(Entry::record));
    if let Some(earlier) = earlier.filter(|_| !records.is_empty()) {
        writer.take_over(earlier, &records)?;
    }
    with_saver(writer, |add| {
        for (entry, number) in ahead.into_iter().chain(entries) {
            let Ok(entry) = entry.inspect_err(|error| observer.problem(error)) else { continue };
            entry.flaws().iter().for_each(|flaw| observer.problem(flaw));
            entry.warnings().iter().for_each(|warning| observer.warn(warning));
            let plies = entry.record().moves().count() as u64;
            if plies == 0 {
                observer.problem(&format_args!("{name}: game {number} has no moves; `hanxin analyze` takes positions"));
                continue;
            }
            observer.begin(Some(plies), &format!("moves of game {number}"));
            let advance = |moves: usize| observer.advance(moves as u64);
            add(&Review::in_parallel(entry.into_record(), engines.clone(), limits, &Control::new(), advance)?)?;
        }
        Ok(())
    })?;
    ensure!(count > 0, "{name}: no game was found");
    ensure!(count >= *wanted.start(), "{name}: there is no game {}; the last is game {count}", wanted.start());
    Ok(())
}

/// Lets `work` add reviews. A save that was put off is made meanwhile, since the next game may be long in coming.
fn with_saver(
    writer: Writer,
    work: impl FnOnce(&dyn Fn(&Review) -> anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    const TICK: Duration = Duration::from_millis(100);
    let (writer, (working, ended)) = (Mutex::new(writer), crossbeam_channel::bounded::<()>(0));
    let lock = || writer.lock().unwrap_or_else(PoisonError::into_inner);
    let worked = thread::scope(|scope| {
        // The next game's save meets any failure here again, and reports it.
        let save =
            || while ended.recv_timeout(TICK).is_err_and(|error| error.is_timeout()) && lock().save_if_due().is_ok() {};
        let _ = thread::Builder::new().spawn_scoped(scope, save);
        let _working = working;
        work(&|review| lock().add(review))
    });
    let finished = writer.into_inner().unwrap_or_else(PoisonError::into_inner).finish(worked.is_ok());
    worked.and(finished)
}

impl Review {
    /// The same as `Review::new`. It tells `advance` how many more moves are done, and fails once `control` is stopped.
    pub(crate) fn in_parallel(
        record: Record,
        engines: EngineConfig,
        limits: &Limits,
        control: &Control,
        advance: impl Fn(usize),
    ) -> anyhow::Result<Review> {
        let stretches = stretches(&record);
        let engines = EngineConfig { jobs: engines.jobs.min(stretches.len()), ..engines }.start()?;
        let judge = |engine: &mut Engine, (game, plies)| Judge { engine, limits }.judge_last(game, plies, control);
        thread::scope(|scope| {
            let mut judgements = Vec::new();
            for stretch in map_scoped(scope, Order::OfTasks, engines, stretches, judge)? {
                ensure!(!control.is_stopped(), "the review was stopped");
                judgements.extend(stretch.inspect(|stretch| advance(stretch.len()))?);
            }
            Ok(Review { record, judgements })
        })
    }
}
