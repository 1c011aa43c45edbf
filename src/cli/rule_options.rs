//! `--rules` and `--move-limit`, which every command that plays or judges takes.

use crate::rules::{RuleSet, Rules};

#[derive(Clone, Copy, clap::ValueEnum)]
enum RuleSetName {
    /// The Asian and World Xiangqi Federations' rules
    Asian,
    /// The simpler rules that engines often play by
    Computer,
    /// The Chinese Xiangqi Association's rules, which also forbid perpetual mate threats and mixed offences
    #[value(alias = "cxa")]
    Mainland,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct RuleOptions {
    /// How repetitions are ruled
    #[arg(long, value_enum, default_value = "asian", ignore_case = true)]
    rules: RuleSetName,
    /// Plies without a capture that draw the game; 0 for no limit
    #[arg(long, value_name = "PLIES", default_value_t = Rules::DEFAULT_MOVE_LIMIT)]
    move_limit: u32,
}

impl RuleOptions {
    pub(super) fn rules(self) -> Rules {
        let set = match self.rules {
            RuleSetName::Asian => RuleSet::Asian,
            RuleSetName::Computer => RuleSet::Computer,
            RuleSetName::Mainland => RuleSet::Mainland,
        };
        Rules::new(set).with_move_limit(Some(self.move_limit).filter(|&plies| plies > 0))
    }
}
