//! `FILE.settings`, which says what questions the rows in a file answer.
//!
//! After its first line come the command, the network, and a line for each of the input's entries. Version 1 has only
//! the command.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::{fs, iter};

use anyhow::{Context, anyhow};

use super::query::Query;
use super::task::{Goal, Task};
use crate::analysis::At;
use crate::nnue::Network;
use crate::runs::{Journal, Sidecar, replace_with};

const NETWORK: &str = "network ";

/// The checksum of what an entry asks beyond what its rows show: the moves that led to its position decide repetitions.
/// It is `None` for a row of which there is no such record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Question(pub(super) Option<u32>);

impl Question {
    /// An error's row says all that there is to say.
    pub(super) const ERROR: Question = Question(Some(0));

    pub(super) fn of(task: &Task, query: &Query) -> Question {
        let (mut hasher, record) = (crc32fast::Hasher::new(), query.entry.record());
        hasher.update(record.start().to_string().as_bytes());
        let moves =
            record.moves().take(if task.goal == Goal::Verdict { usize::MAX } else { query.ply }).map(|mv| mv.bits());
        let expected = task.expected(query).into_iter().map(|mv| mv.bits());
        moves.chain([u16::MAX]).chain(expected).for_each(|bits| hasher.update(&bits.to_le_bytes()));
        Question(Some(hasher.finalize()))
    }

    pub(super) fn line(self) -> String {
        self.0.map_or("unknown\n".to_owned(), |checksum| format!("{checksum:08x}\n"))
    }
}

pub(super) struct Noted {
    pub(super) command: String,
    pub(super) network: String,
    questions: Vec<Question>,
}

/// Everything that shapes the answers, on one line.
pub(super) fn of(task: &Task) -> String {
    let Task { goal, at, limits, notation, engines } = task;
    let (command, multipv) = match *goal {
        Goal::BestMoves(lines) => ("analyze", Some(lines as u64)),
        Goal::Mate => ("solve", None),
        Goal::Verdict => ("solve --verify", None),
    };
    let numbers = [
        ("depth", limits.depth.map(u64::from)),
        ("nodes", limits.nodes),
        ("movetime", limits.move_time.map(|time| time.as_millis() as u64)),
        ("mate", limits.mate.map(u64::from)),
        ("multipv", multipv),
        ("move-limit", Some(engines.rules.move_limit.unwrap_or(0).into())),
    ];
    let numbers: String = numbers.iter().filter_map(|&(flag, value)| Some(format!(" --{flag} {}", value?))).collect();
    let version = env!("CARGO_PKG_VERSION");
    let tables =
        engines.tablebase.as_ref().map(|tables| format!(" --tablebase {}", tables.fingerprint())).unwrap_or_default();
    let (rules, at) = (engines.rules.set.name(), if *at == At::End { String::new() } else { format!(" --at {at:?}") });
    let other = engines.other.as_ref().map(|other| format!(" --engine {}", other.identity)).unwrap_or_default();
    format!("hanxin {version} {command}{numbers} --rules {rules} --notation {notation:?}{tables}{at}").to_lowercase()
        + &other
}

/// What a line made by [`of`] asks. The version is left out, so that a run can outlast an upgrade.
pub(super) fn without_version(command: &str) -> &str {
    command.strip_prefix("hanxin ").and_then(|rest| rest.split_once(' ')).map_or(command, |(_, asked)| asked)
}

impl Noted {
    pub(super) fn new(command: String, questions: Vec<Question>) -> Noted {
        Noted { command, network: Network::embedded().name(), questions }
    }

    /// There is no end to them, since a power cut can keep a row and lose its line here.
    pub(super) fn questions(&self) -> impl Iterator<Item = Question> {
        self.questions.iter().copied().chain(iter::repeat(Question(None)))
    }

    pub(super) fn beside(file: &Path) -> anyhow::Result<Option<Noted>> {
        let path = Sidecar::SETTINGS.path(file);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let name = path.display();
        let foreign =
            |cause| anyhow!("{name} is damaged or is not Hanxin's: {cause}; move it away, or choose another --output");
        Noted::parse(&String::from_utf8_lossy(&bytes)).map(Some).map_err(foreign)
    }

    pub(super) fn parse(text: &str) -> anyhow::Result<Noted> {
        let mut lines = Sidecar::SETTINGS.body(text)?.lines().map(str::trim);
        let printable = |line: &str| line.replace(char::is_control, " ");
        let command = printable(lines.next().unwrap_or_default());
        let network = lines.next().and_then(|line| line.strip_prefix(NETWORK));
        let question = |line: &str| Question(u32::from_str_radix(line, 16).ok().filter(|_| line.len() == 8));
        Ok(match network {
            Some(network) => Noted { command, network: printable(network), questions: lines.map(question).collect() },
            None => Noted::new(command, Vec::new()),
        })
    }

    /// Returns the journal to which the questions of later rows are to be added.
    pub(super) fn save_beside(&self, file: &Path) -> anyhow::Result<Journal> {
        let path = Sidecar::SETTINGS.path(file);
        replace_with(&path, |out| Ok(self.write(out)?))?;
        Journal::open(&path)
    }

    fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        writeln!(out, "{}{}\n{NETWORK}{}", Sidecar::SETTINGS.first_line(), self.command, self.network)?;
        self.questions.iter().try_for_each(|question| out.write_all(question.line().as_bytes()))
    }
}
