//! `hanxin match`.

mod arguments;
mod interrupt;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;

pub(super) use arguments::{Arguments, ReportFormat};

use super::shard::Work;
use super::{complain, progress, wrong_usage};
use crate::arena::{Adjudication, Entrant, Openings, Report, Run, Stop, Tournament};

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if let Some(misuse) = arguments.misuse() {
        return wrong_usage(misuse);
    }
    #[cfg(windows)]
    windows::prepare();
    let (openings, mut status) = match &arguments.openings {
        Some(path) => read_openings(path, &arguments)?,
        None => (Openings::from_book(arguments.seed), ExitCode::SUCCESS),
    };
    let stop = Stop::new();
    let on_signal = stop.clone();
    interrupt::watch(move || on_signal.raise())?;
    let entrants = Entrant::admit_all(arguments.specs(), arguments.patience().ready, &stop)?;
    let plan = arguments.plan(&entrants);
    let tournament = Tournament {
        entrants,
        contest: plan.contest(arguments.shard.shard),
        openings,
        rules: arguments.rules.rules(),
        adjudication: Adjudication { win: arguments.adjudicate_win, draw: arguments.adjudicate_draw },
        patience: arguments.patience(),
        jobs: arguments.jobs,
    };
    for entrant in &tournament.entrants {
        for option in &entrant.unlisted_options {
            complain(format_args!("warning: {} lists no option '{option}', and may ignore it", entrant.name));
        }
    }
    let run = tournament.begin(arguments.pgn.as_deref(), arguments.resume)?;
    let note = arguments.shard.begin(arguments.pgn.as_deref(), || tournament.settings())?;
    if play(&tournament, run, arguments.format, &stop)? {
        note.finish(plan.extent(), Work::Match(plan))?;
    } else {
        complain(if arguments.pgn.is_some() { "interrupted; add --resume to carry on" } else { "interrupted" });
        status = ExitCode::FAILURE;
    }
    Ok(status)
}

/// Returns whether the tournament came to its end.
fn play(tournament: &Tournament, mut run: Run, format: ReportFormat, stop: &Stop) -> anyhow::Result<bool> {
    let (contest, mut out, as_text) = (&tournament.contest, io::stdout().lock(), format == ReportFormat::Table);
    if as_text {
        for Entrant { name, dialect, spec, .. } in &tournament.entrants {
            writeln!(out, "{name}: {dialect},{}", spec.limits)?;
        }
        writeln!(out)?;
    }
    let bar = progress::bar(contest.schedule.total(), "games").with_position(run.standings.games());
    bar.reset_eta();
    bar.tick();
    let played = run.play(stop, |game, standings| {
        let score = Report::live_score(contest, standings);
        if as_text {
            bar.suspend(|| writeln!(out, "{}  {score}", game.summary))?;
        }
        bar.set_message(score);
        bar.inc(1);
        Ok(())
    });
    bar.finish_and_clear();
    // The games so far are worth reporting, whatever ended the run.
    let text = format.text(&Report::new(contest, &run.standings))?;
    let printed = write!(out, "{}{text}", if as_text { "\n" } else { "" });
    played.and(printed.map_err(Into::into))?;
    Ok(contest.is_finished(&run.standings))
}

/// A bad line is reported and left out, and shows in the exit status. So does damage beside a whole main line.
fn read_openings(path: &Path, arguments: &Arguments) -> anyhow::Result<(Openings, ExitCode)> {
    let (mut lines, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for entry in arguments.input.open(path)? {
        for flaw in entry.iter().flat_map(|entry| entry.flaws()) {
            complain(flaw);
            status = ExitCode::FAILURE;
        }
        let flaw = match entry.map(|entry| (entry.line(), entry.game())) {
            Ok((line, game)) => match game.verdict(arguments.rules.rules()) {
                Some(verdict) => format!("{}:{line}: the game is over already: {}", path.display(), verdict.reason),
                None => {
                    lines.push(game.to_string());
                    continue;
                }
            },
            Err(error) if error.is_io() => return Err(error.into()),
            Err(error) => error.to_string(),
        };
        complain(flaw);
        status = ExitCode::FAILURE;
    }
    let count = lines.len();
    let openings = Openings::listed(lines, arguments.shuffle.then_some(arguments.seed));
    let openings = openings.with_context(|| format!("{}: there is no opening to play", path.display()))?;
    if arguments.games().is_none_or(|games| games as usize > 2 * count) {
        complain(format_args!("warning: openings will repeat after {} games of each pairing", 2 * count));
    }
    Ok((openings, status))
}
