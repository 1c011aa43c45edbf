//! `hanxin match`.

mod arguments;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

pub(super) use arguments::{Arguments, ReportFormat};

use super::tablebase_options;
use super::terminal::{Terminal, wrong_usage};
use crate::arena::{Adjudication, Entrant, Openings, Report, Run, Stop, Tournament};
use crate::platform::{interrupt, process};
use crate::runs::{Observer, Output, Own, ShardRun, Sidecar};

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if let Some(misuse) = arguments.misuse() {
        return wrong_usage(misuse);
    }
    process::prepare_for_engines();
    let inputs = &arguments.input.inputs(arguments.openings.as_slice()).files();
    let pgn = arguments.pgn.as_deref().map(|pgn| Output::check(Some(pgn), inputs, Own::Journal, false)).transpose()?;
    let sidecars = [Sidecar::STATE].into_iter().chain(arguments.shard.sidecar());
    pgn.as_ref().map_or_else(|| Output::check_standard(inputs), |pgn| pgn.check_sidecars(sidecars))?;
    let terminal = pgn.as_ref().map_or_else(Terminal::new, Terminal::beside);
    let openings = openings(&arguments, &terminal)?;
    let open = |folder: &Option<PathBuf>| {
        let tables = tablebase_options::open(folder.as_deref(), &terminal)?;
        tables.context("there are no tables to adjudicate by; `hanxin tablebase build` makes them")
    };
    let tablebase = arguments.adjudicate_tablebase.as_ref().map(open).transpose()?;
    let stop = Stop::new();
    let on_signal = stop.clone();
    interrupt::on_interrupt(move || on_signal.raise())?;
    let entrants = Entrant::admit_all(arguments.specs(), arguments.patience().ready, &stop)?;
    let plan = arguments.plan(&entrants);
    let tournament = Tournament {
        entrants,
        contest: plan.contest(arguments.shard.shard),
        openings,
        rules: arguments.rules.rules(),
        adjudication: Adjudication { win: arguments.adjudicate_win, draw: arguments.adjudicate_draw, tablebase },
        patience: arguments.patience(),
        jobs: arguments.jobs,
    };
    for entrant in &tournament.entrants {
        entrant.caveats.iter().for_each(|caveat| terminal.warn(&format_args!("{} {caveat}", entrant.name)));
    }
    let run = Run::begin(&tournament, pgn.as_ref(), arguments.resume)?;
    if run.settings != tournament.settings() {
        terminal.warn(&"the match has no record of its programs, so these are taken to be the same");
    }
    let note = ShardRun::begin(
        arguments.shard.shard,
        pgn.as_ref().and_then(Output::file),
        || run.settings.clone(),
        &terminal,
    )?;
    if play(&tournament, run, arguments.format, &stop, &terminal)? {
        note.finish(plan.extent(), "match", plan)?;
    } else {
        terminal.problem(if pgn.is_some() { &"interrupted; add --resume to carry on" } else { &"interrupted" });
    }
    tablebase_options::report_trouble(tournament.adjudication.tablebase.as_ref(), &terminal);
    Ok(terminal.status())
}

/// Returns whether the tournament came to its end.
fn play(
    tournament: &Tournament,
    mut run: Run,
    format: ReportFormat,
    stop: &Stop,
    terminal: &Terminal,
) -> anyhow::Result<bool> {
    let contest = &tournament.contest;
    let tell = |line: String| if format == ReportFormat::Table { terminal.print(&(line + "\n")) } else { Ok(()) };
    for Entrant { name, dialect, spec, .. } in &tournament.entrants {
        tell(format!("{name}: {dialect},{}", spec.limits))?;
    }
    tell(String::new())?;
    terminal.begin(contest.schedule.total(), "games");
    terminal.resume_at(run.standings.games());
    let played = run.play(stop, |game, standings| {
        let score = Report::live_score(contest, standings);
        tell(format!("{}  {score}", game.summary))?;
        terminal.bar().set_message(score);
        terminal.advance(1);
        Ok(())
    });
    terminal.bar().finish_and_clear();
    // The games so far are worth reporting, whatever ended the run.
    let text = format.text(&Report::new(contest, &run.standings))?;
    let printed = tell(String::new()).and_then(|()| terminal.print(&text));
    played.and(printed.map_err(Into::into))?;
    Ok(contest.is_finished(&run.standings))
}

fn openings(arguments: &Arguments, terminal: &Terminal) -> anyhow::Result<Openings> {
    let Some(inputs) = arguments.input.optional(&arguments.openings) else {
        return Ok(Openings::from_book(arguments.seed));
    };
    let shuffle = arguments.shuffle.then_some(arguments.seed);
    let (openings, count) = Openings::read(&inputs, arguments.rules.rules(), shuffle, terminal)?;
    if arguments.games().is_none_or(|games| games as usize > 2 * count) {
        terminal.warn(&format_args!("openings will repeat after {} games of each pairing", 2 * count));
    }
    Ok(openings)
}
