//! Reviewing games on several engines side by side.

use std::ops::RangeInclusive;
use std::thread;

use anyhow::ensure;

use super::Review;
use super::hindsight::{Judge, stretches};
use super::writer::Writer;
use crate::analysis::EngineConfig;
use crate::engine::Engine;
use crate::records::{Reader, Record};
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
    for entry in reader.take(*wanted.end()) {
        count += 1;
        match entry {
            Err(error) if error.line() == 0 || wanted.contains(&count) => observer.problem(&error),
            Ok(entry) if wanted.contains(&count) => {
                entry.flaws().iter().for_each(|flaw| observer.problem(flaw));
                let plies = entry.record().moves().count() as u64;
                if plies == 0 {
                    observer
                        .problem(&format_args!("{name}: game {count} has no moves; `hanxin analyze` takes positions"));
                    continue;
                }
                observer.begin(Some(plies), &format!("moves of game {count}"));
                let advance = |moves: usize| observer.advance(moves as u64);
                writer.add(Review::in_parallel(entry.into_record(), engines, limits, &Control::new(), advance)?)?;
            }
            _ => {}
        }
    }
    writer.save()?;
    ensure!(count > 0, "{name}: no game was found");
    ensure!(count >= *wanted.start(), "{name}: there is no game {}; the last is game {count}", wanted.start());
    Ok(())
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
