//! `hanxin merge`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

use super::matches::ReportFormat;
use super::shard::Work;
use super::{batch, complain};
use crate::analysis::batch::{Tally, interleave};
use crate::arena::{self, Merged, Plan, Report};
use crate::runs::output;
use crate::runs::{is_stream, roll_call};
use crate::train::DataWriter;

/// The files that runs keep beside their results, which a wildcard brings along.
const COMPANIONS: [&str; 3] = ["shard", "settings", "state"];

/// Join the shards of an analyze, solve, match or selfplay run into what one run would have given
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin analyze positions.txt --depth 12 --shard 1/2 --output part-1.csv\n  \
                        hanxin analyze positions.txt --depth 12 --shard 2/2 --output part-2.csv\n  \
                        hanxin merge part-*.csv --output results.csv")]
pub(super) struct Arguments {
    /// Every shard's file, in any order, each with its FILE.shard beside it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where the rows or games go [default: rows to standard output; a match is only reported]
    #[arg(long, short, alias = "pgn", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// How a match's results are printed [default: table]
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let file = output::file(arguments.output.as_deref());
    file.map_or(Ok(()), |file| output::check_new(file, &arguments.files, arguments.overwrite))?;
    let (shards, works): (Vec<PathBuf>, Vec<Work>) = match roll_call(&without_companions(&arguments.files)) {
        Ok(parts) => parts.into_iter().unzip(),
        Err(problems) => {
            problems.into_iter().for_each(complain);
            bail!("nothing was merged");
        }
    };
    let work = works.first().context("there are no shards")?;
    ensure!(arguments.format.is_none() || matches!(work, Work::Match(_)), "--format is only for the shards of a match");
    match work {
        Work::Rows { command, .. } => rows(&shards, &works, command, file),
        Work::Match(plan) => games(&shards, plan, file, arguments.format.unwrap_or(ReportFormat::Table)),
        Work::SelfPlay { positions } => {
            self_play(&shards, *positions, file.context("self-play games need --output FILE")?)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn without_companions(files: &[PathBuf]) -> Vec<PathBuf> {
    let named: HashSet<&PathBuf> = files.iter().collect();
    let is_companion = |file: &PathBuf| {
        file.extension().is_some_and(|found| COMPANIONS.iter().any(|&known| found == known))
            && named.contains(&file.with_extension(""))
    };
    files.iter().filter(|file| !is_companion(file)).cloned().collect()
}

fn rows(shards: &[PathBuf], works: &[Work], command: &str, file: Option<&Path>) -> anyhow::Result<()> {
    let tallies = works.iter().filter_map(|work| if let Work::Rows { tally, .. } = work { Some(*tally) } else { None });
    let tally = tallies.fold(Tally::default(), Tally::plus);
    output::write_to(file, |out| {
        let entries = interleave(shards, out)?;
        ensure!(entries == tally.entries, "the shards hold {entries} answers, and their notes say {}", tally.entries);
        Ok(())
    })?;
    file.filter(|file| !is_stream(file)).map_or(Ok(()), |file| batch::note_settings(file, command))?;
    let _ = io::stderr().write_all(batch::summary(tally).unwrap_or_default().as_bytes());
    Ok(())
}

fn games(shards: &[PathBuf], plan: &Plan, file: Option<&Path>, format: ReportFormat) -> anyhow::Result<()> {
    let merged = Merged::gather(plan, shards)?;
    match file {
        Some(file) if is_stream(file) => output::replace_with(file, |pgn| merged.write(pgn, &mut io::sink()))?,
        Some(file) => output::replace_with(file, |pgn| {
            output::replace_with(&arena::state_path(file), |state| merged.write(pgn, state))
        })?,
        None => {}
    }
    if merged.surplus > 0 {
        let (kept, surplus) = (merged.standings.games(), merged.surplus);
        complain(format_args!("the test was decided by game {kept}, so the {surplus} later games are left out"));
    }
    Ok(io::stdout().write_all(format.text(&Report::new(&merged.contest, &merged.standings))?.as_bytes())?)
}

fn self_play(shards: &[PathBuf], wanted: u64, file: &Path) -> anyhow::Result<()> {
    let (games, positions) = output::replace_with(file, |out| DataWriter::interleave(shards, wanted, out))?;
    let name = file.display();
    ensure!(
        positions >= wanted,
        "{name} holds only {positions} of {wanted} positions; to add the rest, run the shards' command on it without --shard"
    );
    // The file may be standard output by another name.
    let summary = format!("{name} holds {positions} positions in {games} games\n");
    Ok(if is_stream(file) {
        io::stderr().write_all(summary.as_bytes())
    } else {
        io::stdout().write_all(summary.as_bytes())
    }?)
}
