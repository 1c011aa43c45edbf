//! The arguments of `hanxin match`.

use std::path::PathBuf;
use std::time::Duration;

use crate::arena::{Entrant, Limits, Patience, Plan, Report, Spec, Threshold, TimeControl, parse_count, parse_seconds};
use crate::cli::record_options::InputOptions;
use crate::cli::rule_options::RuleOptions;
use crate::cli::shard::ShardOption;
use crate::runs::stats::Sprt;

const DEFAULT_GAMES: u32 = 100;

const AFTER_HELP: &str = "\
An engine is KEY=VALUE,... with these keys. Write ,, for a comma in a value.
  cmd=PROGRAM [ARGS]    What to run. No shell is involved
  name=NAME, dir=DIR    What to call it, and its working directory
  option.NAME=VALUE     Any option of the engine
  tc, movetime, nodes, depth, ponder=true|false
                        Its own limits, in place of those of the match
  proto=uci|ucci, ranks=0-9|1-10, letters=nb|he, time-unit=ms|s
                        Its dialect; what is left out is detected
  combine=true|false    Whether it obeys several limits at once under UCCI
  mate=SCORE            The score from which it takes the plies to a mate
  scale=FACTOR          What its scores are multiplied by for adjudication

Example:
  hanxin match cmd=hanxin cmd=fairy-stockfish,proto=ucci --games 100 --tc 10+0.1 --pgn games.pgn";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(in crate::cli) enum ReportFormat {
    /// A line for each game as it ends, then tables
    Table,
    /// One JSON object at the end
    Json,
}

impl ReportFormat {
    pub(in crate::cli) fn text(self, report: &Report) -> serde_json::Result<String> {
        match self {
            ReportFormat::Table => Ok(report.to_string()),
            ReportFormat::Json => Ok(serde_json::to_string_pretty(report)? + "\n"),
        }
    }
}

/// Play a match or a tournament between UCI and UCCI engines
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(in crate::cli) struct Arguments {
    /// Two engines for a match, or more for a round robin
    #[arg(value_name = "ENGINE", required = true, num_args = 1..)]
    pub(super) engines: Vec<Spec>,
    /// Games between each two engines that meet [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    games: Option<u32>,
    /// The first engine meets each of the others, which do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) jobs: u16,
    /// Stop once it is decided whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    pub(super) shard: ShardOption,

    /// The clock, in seconds [default: 10+0.1, if there is no other limit]
    #[arg(long, value_name = "[MOVES/]TIME[+INC]", help_heading = "Thinking")]
    tc: Option<TimeControl>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = parse_count::<u32>, help_heading = "Thinking")]
    movetime: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>, help_heading = "Thinking")]
    nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>, help_heading = "Thinking")]
    depth: Option<u32>,
    /// Let engines think on the opponent's time
    #[arg(long, help_heading = "Thinking")]
    ponder: bool,
    /// How far an engine may overrun its clock or movetime
    #[arg(long, value_name = "MS", default_value_t = 50, help_heading = "Thinking")]
    time_margin: u32,
    /// How long a move may take with no clock or movetime
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, help_heading = "Thinking")]
    move_timeout: Duration,
    /// How long an engine may take to start, or to answer anything but a search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds, help_heading = "Thinking")]
    ready_timeout: Duration,

    /// A file of position lines, or - for standard input [default: openings made from the seed]
    #[arg(long, value_name = "FILE", help_heading = "Games")]
    pub(super) openings: Option<PathBuf>,
    #[command(flatten)]
    pub(super) input: InputOptions,
    /// Play the file's openings in an order that the seed gives
    #[arg(long, requires = "openings", help_heading = "Games")]
    pub(super) shuffle: bool,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Games")]
    pub(super) seed: u64,
    /// Give a win once both engines see a lead of CP for MOVES moves each, from move FROM on
    #[arg(long, value_name = "CP,MOVES[,FROM]", help_heading = "Games")]
    pub(super) adjudicate_win: Option<Threshold>,
    /// Give a draw once both engines' scores stay within CP for MOVES moves each, from move FROM on
    #[arg(long, value_name = "CP,MOVES[,FROM]", help_heading = "Games")]
    pub(super) adjudicate_draw: Option<Threshold>,
    /// End a game once the endgame tables know its result [default folder: where `tablebase build` writes]
    #[arg(long, value_name = "DIR", help_heading = "Games")]
    pub(super) adjudicate_tablebase: Option<Option<PathBuf>>,
    #[command(flatten, next_help_heading = "Games")]
    pub(super) rules: RuleOptions,

    /// Add each game to this file as it ends, and keep FILE.state for --resume
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) pgn: Option<PathBuf>,
    /// Carry on the match in the PGN file
    #[arg(long, requires = "pgn", help_heading = "Output")]
    pub(super) resume: bool,
    /// How results are printed
    #[arg(long, value_enum, default_value = "table", help_heading = "Output")]
    pub(super) format: ReportFormat,
}

impl Arguments {
    /// What clap cannot check by itself.
    pub(super) fn misuse(&self) -> Option<&'static str> {
        match self.engines.len() {
            1 => Some("a match needs at least two engines"),
            3.. if self.sprt.is_some() => Some("--sprt compares exactly two engines"),
            _ if self.shard.shard.is_some() && self.games().is_none() => {
                Some("--shard with --sprt needs --games, since only the merge can tell when the test is decided")
            }
            _ => None,
        }
    }

    /// The engines, with the match's settings where they have none of their own.
    pub(super) fn specs(&self) -> Vec<Spec> {
        let shared = Limits { tc: self.tc, movetime: self.movetime, nodes: self.nodes, depth: self.depth };
        let mut specs = self.engines.clone();
        for spec in &mut specs {
            spec.limits = spec.limits.or(shared);
            spec.ponder.get_or_insert(self.ponder);
            spec.rules = self.rules.rules().set;
        }
        specs
    }

    pub(super) fn games(&self) -> Option<u32> {
        self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES))
    }

    pub(super) fn plan(&self, entrants: &[Entrant]) -> Plan {
        let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        Plan { names, gauntlet: self.gauntlet, games: self.games(), sprt: self.sprt }
    }

    pub(super) fn patience(&self) -> Patience {
        let margin = Duration::from_millis(self.time_margin.into());
        Patience { margin, untimed_move: self.move_timeout, ready: self.ready_timeout }
    }
}
