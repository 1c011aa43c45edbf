//! `hanxin judge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::record_options::{InputOptions, NotationName};
use super::rule_options::RuleOptions;
use super::terminal::complain;
use crate::analysis::review::Language;
use crate::analysis::rulings::{Answer, Question};
use crate::records::Notation;
use crate::runs::Output;

/// Rule on the final position of each game, and say why
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanxin judge 'startpos moves h2e2' --format jsonl --moves\n  \
                        hanxin judge game.xqf --rules mainland --explain --language zh")]
pub(super) struct Arguments {
    /// Files or folders of games or positions, - for standard input, or one position
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// Also give the FEN, check, the legal moves and those that would forfeit
    #[arg(long)]
    moves: bool,
    /// List each move of a repetition with its class, its victim and the reason
    #[arg(long)]
    explain: bool,
    /// The language of the reasons
    #[arg(long, alias = "lang", value_enum, default_value = "en", ignore_case = true)]
    language: RulingLanguage,
    /// How moves are written [default: chinese in Chinese, otherwise iccs]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationName>,
    /// How answers are written
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RulingLanguage {
    /// English
    #[value(alias = "english")]
    En,
    /// 简体中文
    #[value(aliases = ["chinese", "zh-cn"])]
    Zh,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The result, a tab and the reason
    Text,
    /// A JSON object on each line
    Jsonl,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let inputs = arguments.input.inputs(&arguments.words);
    Output::check_standard(&inputs.files())?;
    let (language, usual) = match arguments.language {
        RulingLanguage::En => (Language::English, Notation::Iccs),
        RulingLanguage::Zh => (Language::Chinese, Notation::Chinese),
    };
    let notation = arguments.notation.map_or(usual, Notation::from);
    let question = Question {
        rules: arguments.rules.rules(),
        explains: arguments.explain,
        lists_moves: arguments.moves,
        language,
        notation,
    };
    let (mut out, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    for entry in inputs.entries() {
        let answer = match &entry {
            Ok(entry) => Answer::new(entry, question),
            Err(error) if error.is_fatal() => return Err(error.clone().into()),
            Err(error) => Answer::illegal(error),
        };
        match arguments.format {
            Format::Text => writeln!(out, "{}", answer.text())?,
            Format::Jsonl => writeln!(out, "{}", serde_json::to_string(&answer)?)?,
        }
        if let Err(error) = entry {
            complain(error);
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
