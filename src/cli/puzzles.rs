//! `hanxin puzzles`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::language::LanguageOptions;
use super::record_options::{InputOptions, OutputEncoding, format_of};
use super::search_options::EngineOptions;
use super::tablebase_options::report_trouble;
use super::terminal::{Terminal, wrong_usage};
use crate::analysis::cells::RowFormat;
use crate::analysis::puzzles::{Format, Hunt};
use crate::records::{Encoding, GameFormat, Style};
use crate::runs::{Observer, Output, Own};

/// Find the positions in games that have one clearly winning line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanxin puzzles games.pgn --output puzzles.jsonl\n  \
                        hanxin puzzles games --count 18 --language zh --output sheet.html")]
pub(super) struct Arguments {
    /// Files or folders of games or positions, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// What to write [default: what the output's extension says, or else jsonl]
    #[arg(long, alias = "to", value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The nodes of each search that checks a puzzle. Other positions get a twentieth
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    words_out: LanguageOptions,
    #[command(flatten)]
    encoding: OutputEncoding,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A JSON object for each puzzle
    Jsonl,
    /// A row for each puzzle
    Csv,
    /// Games that start at the puzzle and play its solution
    Pgn,
    Xqf,
    #[value(alias = "ubb")]
    Dhtmlxq,
    /// A sheet of diagrams to print, with the answers apart
    #[value(aliases = ["htm", "sheet"])]
    Html,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let (format, style) = match arguments.style() {
        Ok(chosen) => chosen,
        Err(misuse) => return wrong_usage(misuse),
    };
    let inputs = arguments.input.inputs(&arguments.words);
    let output = Output::check(arguments.output.as_deref(), &inputs.files(), Own::Nothing, arguments.overwrite)?;
    let (terminal, most) = (Terminal::beside(&output), arguments.count.map_or(usize::MAX, |count| count as usize));
    let (engines, language) = (arguments.engines.config(&terminal)?, arguments.words_out.language(style));
    let hunt = Hunt { nodes: arguments.nodes, engines, most, format, style, language };
    let [games, puzzles] = hunt.run(&inputs, &output, &terminal)?;
    terminal.remark(&format_args!("puzzles: {puzzles}; games searched: {games}"));
    report_trouble(hunt.engines.tablebase.as_ref(), &terminal);
    Ok(terminal.status())
}

impl Arguments {
    fn style(&self) -> Result<(Format, Style), String> {
        let format = match self.format.map_or_else(|| format_of(self.output.as_deref()), |format| Ok(Some(format)))? {
            Some(FormatName::Jsonl) | None => Format::Rows(RowFormat::Jsonl),
            Some(FormatName::Csv) => Format::Rows(RowFormat::Csv),
            Some(FormatName::Pgn) => Format::Games(GameFormat::Pgn),
            Some(FormatName::Xqf) => Format::Games(GameFormat::Xqf),
            Some(FormatName::Dhtmlxq) => Format::Games(GameFormat::DhtmlXq),
            Some(FormatName::Html) => Format::Sheet,
        };
        let notation = self.words_out.notation(format == Format::Sheet);
        match self.encoding.style(Some(notation), format == Format::Games(GameFormat::Xqf))? {
            style if format == Format::Sheet && style.encoding != Encoding::Utf8 => {
                Err("a page is always written as UTF-8".into())
            }
            style => Ok((format, style)),
        }
    }
}
