//! `hanxin match`.

mod arguments;

use std::io::{self, Write};
use std::process::ExitCode;

pub(super) use arguments::{Arguments, ReportFormat};

use super::terminal::{self, Terminal, complain, wrong_usage};
use crate::arena::{Adjudication, Entrant, Openings, Report, Run, Stop, Tournament};
use crate::platform::process;
use crate::runs::{Observer, Output, Own, ShardRun};

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    if let Some(misuse) = arguments.misuse() {
        return wrong_usage(misuse);
    }
    process::prepare_for_engines();
    let (terminal, inputs) = (Terminal::new(), arguments.openings.as_slice());
    let pgn = arguments.pgn.as_deref().map(|pgn| Output::check(Some(pgn), inputs, Own::Journal, false)).transpose()?;
    let openings = openings(&arguments, &terminal)?;
    let stop = Stop::new();
    let on_signal = stop.clone();
    process::on_interrupt(move || on_signal.raise())?;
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
    let run = Run::begin(&tournament, pgn.as_ref(), arguments.resume)?;
    let note = ShardRun::begin(
        arguments.shard.shard,
        pgn.as_ref().and_then(Output::file),
        || tournament.settings(),
        &terminal,
    )?;
    if play(&tournament, run, arguments.format, &stop)? {
        note.finish(plan.extent(), "match", plan)?;
    } else {
        terminal.problem(if pgn.is_some() { &"interrupted; add --resume to carry on" } else { &"interrupted" });
    }
    Ok(terminal.status())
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
    let bar = terminal::bar(contest.schedule.total(), "games").with_position(run.standings.games());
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

fn openings(arguments: &Arguments, terminal: &Terminal) -> anyhow::Result<Openings> {
    let Some(path) = &arguments.openings else { return Ok(Openings::from_book(arguments.seed)) };
    let shuffle = arguments.shuffle.then_some(arguments.seed);
    let (openings, count) = Openings::read(arguments.input.open(path)?, arguments.rules.rules(), shuffle, terminal)?;
    if arguments.games().is_none_or(|games| games as usize > 2 * count) {
        complain(format_args!("warning: openings will repeat after {} games of each pairing", 2 * count));
    }
    Ok(openings)
}
