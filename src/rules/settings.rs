//! The choices that a referee is given.

use std::fmt;
use std::str::FromStr;

use crate::board::excerpt;

/// How repetitions and the move limit are ruled.
///
/// ```
/// assert_eq!("computer".parse(), Ok(hanxin::RuleSet::Computer));
/// assert_eq!(hanxin::RuleSet::Asian.to_string(), "asian");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// The rules of the Asian and World Xiangqi Federations (2018).
    #[default]
    Asian,
    /// The simpler rules that engines often play by.
    Computer,
    /// The rules of the Chinese Xiangqi Association (CXA, 2020), which also forbid perpetual mate threats and mixed
    /// offences.
    #[doc(alias = "cxa", alias = "ChineseRule")]
    Mainland,
}

impl RuleSet {
    pub(crate) const ALL: [RuleSet; 3] = [RuleSet::Asian, RuleSet::Computer, RuleSet::Mainland];
    /// As the protocols' `Repetition Rule` takes them.
    pub(crate) const OPTION_NAMES: [&str; 3] = ["AsianRule", "ComputerRule", "ChineseRule"];

    /// As `--rules` takes it, and as files of settings hold it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            RuleSet::Asian => "asian",
            RuleSet::Computer => "computer",
            RuleSet::Mainland => "mainland",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a rule set: asian, computer or mainland")]
pub struct ParseRuleSetError(String);

impl FromStr for RuleSet {
    type Err = ParseRuleSetError;

    fn from_str(text: &str) -> Result<RuleSet, ParseRuleSetError> {
        let name = if text.eq_ignore_ascii_case("cxa") { "mainland" } else { text };
        let named = RuleSet::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| ParseRuleSetError(excerpt(text)))
    }
}

/// A rule set and a move limit. The default is the Asian rules with a limit of 120 plies.
///
/// ```
/// let rules = hanxin::Rules::new(hanxin::RuleSet::Computer).with_move_limit(None);
/// assert_eq!(rules.move_limit, None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How repetitions are ruled, and which checks count towards the move limit.
    pub set: RuleSet,
    /// The plies without a capture that draw the game, or `None` for no limit.
    pub move_limit: Option<u32>,
}

impl Rules {
    pub(crate) const DEFAULT_MOVE_LIMIT: u32 = 120;

    /// The rule set with the default move limit.
    pub const fn new(set: RuleSet) -> Rules {
        Rules { set, move_limit: Some(Self::DEFAULT_MOVE_LIMIT) }
    }

    /// The same rule set with another move limit.
    #[must_use]
    pub const fn with_move_limit(self, move_limit: Option<u32>) -> Rules {
        Rules { move_limit, ..self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(RuleSet::default())
    }
}
