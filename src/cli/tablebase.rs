//! `hanxin tablebase`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::record_options::{InputOptions, NotationOption};
use super::terminal::Terminal;
use super::workers::Jobs;
use crate::analysis::tables::{self, Plan};
use crate::runs::{Inputs, Observer, Output, on_threads};
use crate::tablebase::{Material, TableFile, Tablebase};

/// Build endgame tables, check them, or look a position up in them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin tablebase build\n  hanxin tablebase probe '3k5/4a4/9/9/9/9/9/9/4N4/4K4 w'")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// The tables' folder [default: $HANXIN_TABLEBASE, or hanxin/tablebase in the user's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(Build),
    Probe(Probe),
    Verify(Verify),
    /// List the tables, each with its longest mate
    #[command(after_help = "Example:\n  hanxin tablebase list")]
    List,
}

/// Build tables, and the smaller ones that they need. It is safe to kill, and to run again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin tablebase build KRvKNAA KNPvKAB")]
struct Build {
    /// Such as KRvKNAA, for either colour, or a FEN [default: the textbook endings]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// Only say what it would take
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    jobs: Jobs,
}

/// Print win N, loss N, draw or unknown for the side to move, with N in plies to mate, and a best line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin tablebase probe endings.fen --notation chinese")]
struct Probe {
    /// Files or folders of games or positions, - for standard input, or one position
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    input: InputOptions,
}

/// Check that every entry of the tables follows from its moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin tablebase verify KRvKNAA")]
struct Verify {
    /// The tables to check [default: all]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(Arguments { action, dir }: Arguments) -> anyhow::Result<ExitCode> {
    let is_named = dir.is_some();
    let folder = dir.or_else(Tablebase::usual_folder).context("there is no usual folder for tables; give --dir")?;
    let open = |terminal: &Terminal| {
        let has_none = !is_named && !folder.exists();
        anyhow::ensure!(
            !has_none,
            "there are no tables in {} yet; `hanxin tablebase build` makes them",
            folder.display()
        );
        let (tables, refused) = Tablebase::open_sound(&folder)?;
        refused.iter().for_each(|error| terminal.problem(error));
        Ok(tables)
    };
    let terminal =
        if matches!(action, Action::Build(_) | Action::Verify(_)) { Terminal::reporting() } else { Terminal::new() };
    match action {
        Action::Build(arguments) => build(arguments, &folder, &terminal)?,
        Action::Verify(Verify { mut materials, jobs }) => {
            if materials.is_empty() {
                materials.extend(open(&terminal)?.tables().iter().map(|table| table.material));
                anyhow::ensure!(!materials.is_empty(), "{} holds no sound table", folder.display());
            }
            let on_sound = |material| drop(terminal.print(&format!("{material} is sound\n")));
            tables::verify(&materials, &folder, jobs.count(), &terminal, on_sound);
        }
        Action::List => {
            let found = open(&terminal)?;
            let rows = [None].into_iter().chain(found.tables().iter().map(Some)).map(tables::listing);
            let size = tables::size(found.tables().iter().map(|table| table.bytes).sum());
            terminal.print(&format!("{}{size} in {}\n", String::from_iter(rows), folder.display()))?;
        }
        Action::Probe(arguments) => {
            let inputs = arguments.input.inputs(&arguments.words);
            Output::check_standard(&inputs.files())?;
            probe(&open(&terminal)?, &inputs, arguments.notation, &terminal)?;
        }
    }
    Ok(terminal.status())
}

fn build(Build { mut materials, dry_run, jobs }: Build, folder: &Path, terminal: &Terminal) -> anyhow::Result<()> {
    if materials.is_empty() {
        materials.extend(tables::standard_set());
    }
    let plan = Plan::new(&materials, folder, terminal)?;
    terminal.print(&format!("{}: {plan}\n", folder.display()))?;
    if dry_run || plan.tables.is_empty() {
        return Ok(());
    }
    terminal.print(&tables::listing(None))?;
    let on_built = |table: &TableFile| drop(terminal.print(&tables::listing(Some(table))));
    on_threads(jobs.count(), || tables::build(&plan, folder, terminal, on_built))
}

/// A bad position or a damaged table still gets its line, so that answers and questions stay in step.
fn probe(tables: &Tablebase, inputs: &Inputs, notation: NotationOption, terminal: &Terminal) -> anyhow::Result<()> {
    for entry in inputs.entries() {
        let answer = match entry {
            Err(error) if error.is_fatal() => return Err(error.into()),
            Err(error) => {
                terminal.problem(&error);
                format!("illegal\t{}", error.cause())
            }
            Ok(entry) => {
                let game = entry.game();
                let found = tables.probe(game.position()).inspect_err(|error| terminal.problem(error));
                tables::answer(game.position(), found.ok().flatten(), notation.notation())
            }
        };
        terminal.print(&(answer + "\n"))?;
    }
    Ok(())
}
