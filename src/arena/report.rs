//! The results of a tournament, as JSON and as tables.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::contest::Contest;
use super::fault::FaultKind;
use super::standings::{MatchScore, Standings};
use crate::runs::stats::{Hypothesis, Sprt};

#[derive(Serialize)]
pub(crate) struct Report {
    finished: bool,
    games: u64,
    /// In the order in which they were given.
    engines: Vec<EngineReport>,
    sprt: Option<SprtReport>,
}

#[derive(Serialize)]
struct EngineReport {
    name: String,
    #[serde(flatten)]
    total: Results,
    faults: BTreeMap<&'static str, u64>,
    opponents: Vec<OpponentReport>,
}

#[derive(Serialize)]
struct OpponentReport {
    name: String,
    #[serde(flatten)]
    results: Results,
}

/// JSON has no infinity, so that is written as null too.
#[derive(Serialize)]
struct Results {
    games: u64,
    points: f64,
    #[serde(flatten)]
    tally: MatchScore,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
}

#[derive(Serialize)]
struct SprtReport {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    llr_low: f64,
    llr_high: f64,
    accepted: Option<Hypothesis>,
}

impl Results {
    fn new(tally: MatchScore) -> Results {
        let elo = tally.pentanomial.elo();
        let [elo_low, elo_high] = elo.and_then(|elo| elo.interval).map_or([None; 2], |ends| ends.map(Some));
        Results {
            games: tally.games(),
            points: tally.points(),
            tally,
            elo: elo.map(|elo| elo.estimate),
            elo_low,
            elo_high,
        }
    }

    fn score(&self) -> String {
        format!("+{} ={} -{}", self.tally.wins, self.tally.draws, self.tally.losses)
    }

    fn elo(&self) -> String {
        match (self.elo, self.elo_low.zip(self.elo_high)) {
            (Some(elo), Some((low, high))) => format!("{elo:+.1} [{low:+.1}, {high:+.1}]"),
            (Some(elo), None) => format!("{elo:+.1}"),
            (None, _) => "?".into(),
        }
    }
}

impl SprtReport {
    fn new(contest: &Contest, standings: &Standings) -> Option<SprtReport> {
        let test = contest.sprt?;
        let ([llr_low, llr_high], llr) = (test.bounds(), test.llr(standings.total(0).pentanomial));
        Some(SprtReport { test, llr, llr_low, llr_high, accepted: contest.accepted(standings) })
    }

    fn progress(&self) -> String {
        format!("LLR {:.2} [{:.2}, {:.2}]", self.llr, self.llr_low, self.llr_high)
    }
}

impl Report {
    pub(crate) fn new(contest: &Contest, standings: &Standings) -> Report {
        let name = |engine: usize| contest.names[engine].clone();
        let opponent = |(engine, tally)| OpponentReport { name: name(engine), results: Results::new(tally) };
        let engines = (0..contest.names.len()).map(|engine| EngineReport {
            name: name(engine),
            total: Results::new(standings.total(engine)),
            faults: FaultKind::ALL.map(|kind| (kind.key(), standings.faults(engine, kind))).into(),
            opponents: standings.opponents(engine).map(opponent).collect(),
        });
        Report {
            finished: contest.is_finished(standings),
            games: standings.games(),
            engines: engines.collect(),
            sprt: SprtReport::new(contest, standings),
        }
    }

    /// How the first engine stands, in one line.
    pub(crate) fn live_score(contest: &Contest, standings: &Standings) -> String {
        let results = Results::new(standings.total(0));
        let sprt = SprtReport::new(contest, standings).map(|sprt| format!(", {}", sprt.progress()));
        format!("{}, Elo {}{}", results.score(), results.elo(), sprt.unwrap_or_default())
    }
}

impl EngineReport {
    fn fault_list(&self) -> String {
        let faults = self.faults.iter().filter(|(_, count)| **count > 0);
        let faults: Vec<String> = faults.map(|(kind, count)| format!("{} {count}", kind.replace('_', " "))).collect();
        if faults.is_empty() { "none".into() } else { faults.join(", ") }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked: Vec<&EngineReport> = self.engines.iter().collect();
        let share = |engine: &EngineReport| engine.total.points / engine.total.games.max(1) as f64;
        ranked.sort_by(|a, b| share(b).total_cmp(&share(a)));

        let heads = ["#", "Engine", "Games", "Points", "Wins", "Draws", "Losses", "Elo [95%]", "Faults"];
        let mut summary = vec![heads.map(String::from).to_vec()];
        let places = (1..=ranked.len()).map(|place| place.to_string());
        let mut cross = vec![["#".into(), "Engine".into()].into_iter().chain(places.clone()).collect()];
        for (engine, place) in ranked.iter().zip(places) {
            let (label, Results { games, points, tally, .. }) = ([place, engine.name.clone()], &engine.total);
            let counts = [tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
            let rest = [engine.total.elo(), engine.fault_list()];
            summary.push([&label[..], &[games.to_string(), points.to_string()], &counts, &rest].concat());
            let against = ranked.iter().map(|other| {
                let opponent = engine.opponents.iter().find(|opponent| opponent.name == other.name);
                opponent.map_or(".".into(), |opponent| opponent.results.score())
            });
            cross.push(label.into_iter().chain(against).collect());
        }
        write_table(f, &summary)?;
        writeln!(f)?;
        write_table(f, &cross)?;

        if let [first, second] = &self.engines[..] {
            let (results, pairs) = (&first.total, first.total.tally.pentanomial.0);
            writeln!(
                f,
                "\n{} vs {}: {}, Elo {}, pairs {pairs:?}",
                first.name,
                second.name,
                results.score(),
                results.elo()
            )?;
        }
        if let Some(sprt) = &self.sprt {
            let verdict = sprt.accepted.map_or("undecided".into(), |hypothesis| format!("{hypothesis:?} accepted"));
            writeln!(f, "SPRT {},{}: {}, {verdict}", sprt.test.elo0, sprt.test.elo1, sprt.progress())?;
        }
        Ok(())
    }
}

/// Pads by width on screen, as a Chinese character takes two columns.
fn write_table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |cell: &String| unicode_width::UnicodeWidthStr::width(cell.as_str());
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).map(|(cell, room)| cell.clone() + &" ".repeat(room - width(cell) + 2));
        writeln!(f, "{}", cells.collect::<String>().trim_end())
    })
}
