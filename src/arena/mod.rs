//! Matches and tournaments between any UCI and UCCI engines.
//!
//! The `run` of a `tournament` hands the numbered games of its `schedule` to `job`s, where the `referee` has two `player`s play
//! them. Results go to the `archive` on disk and to the `standings`, from which `stats` and `report` work.
//! The `contest` says when it is over, also for the games that `merge` gathers from shards.

mod adjudication;
mod archive;
mod contest;
mod fault;
mod job;
mod limits;
mod merge;
mod openings;
mod pgn;
mod player;
mod referee;
mod report;
mod run;
mod schedule;
mod standings;
mod state;
mod stop;
mod tournament;

pub(crate) use adjudication::{Adjudication, Threshold};
pub(crate) use contest::Plan;
pub(crate) use limits::{Limits, Patience, TimeControl, parse_count, parse_seconds};
pub(crate) use merge::Merged;
pub(crate) use openings::Openings;
pub(crate) use player::{Brief, Entrant, Spec};
pub(crate) use report::Report;
pub(crate) use run::Run;
pub(crate) use stop::Stop;
pub(crate) use tournament::Tournament;

/// Feeds the same bytes to every parser here. What is read must be written back as the same thing.
#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    player::Listener::fuzz(&text);
    let _ = text.parse::<Spec>();
    if let Ok(control) = text.parse::<TimeControl>() {
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    if let Ok(threshold) = text.parse::<Threshold>() {
        assert_eq!(threshold.to_string().parse(), Ok(threshold));
    }
    if let Ok(sprt) = text.parse::<crate::runs::stats::Sprt>() {
        assert!(sprt.llr(crate::runs::stats::Pentanomial([1, 0, 5, 3, 0])).is_finite());
    }
    let _ = state::read(data, |_| Ok(()));
    // A fuzzer would never find a line's checksum.
    if let Ok(state::Entry::Game { result, .. }) = serde_json::from_slice(data) {
        standings::Standings::new(&schedule::Schedule::new(3, false, None)).add(result);
    }
    if let Ok(plan) = serde_json::from_slice::<Plan>(data) {
        let _ = (plan.extent(), Merged::gather(&plan, &[]));
    }
}
