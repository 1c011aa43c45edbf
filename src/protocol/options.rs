//! The options: their names in both dialects, their ranges, and how their values are read.

use super::dialect::Dialect;
use super::words::split_word;
use crate::board::excerpt;
use crate::engine::Engine;
use crate::rules::{RuleSet, Rules};
use crate::search::{Settings, Skill};

pub(super) const USUAL_ELO: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Milliseconds,
    Batch,
    Variant,
    Threads,
    Hash,
    ClearHash,
    Ponder,
    MultiPv,
    SkillLevel,
    LimitStrength,
    Elo,
    Seed,
    MoveOverhead,
    Contempt,
    ShowWdl,
    AnalyseMode,
    EvalFile,
    TablebasePath,
    OwnBook,
    BookFile,
    Randomness,
    Pruning,
    RepetitionRule,
    SixtyMoveRule,
    MoveLimit,
    RanksFromOne,
    LogFile,
    NewGame,
}

#[derive(Clone, Copy)]
enum Kind {
    Check(bool),
    Spin {
        default: i64,
        least: i64,
        most: i64,
    },
    /// The first is the default.
    Combo(&'static [&'static str]),
    Text,
    Button,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Flag(bool),
    Number(usize),
    Choice(&'static str),
    /// Empty for none.
    Text(&'a [u8]),
    Pressed,
}

const fn spin(default: usize, least: i64, most: usize) -> Kind {
    Kind::Spin { default: default as i64, least, most: most as i64 }
}

/// Each option's name under UCI and under UCCI. It is advertised where it has one, and accepted in both.
const OPTIONS: &[(Key, &str, &str, Kind)] = &[
    (Key::Milliseconds, "", "usemillisec", Kind::Check(true)),
    (Key::Batch, "", "batch", Kind::Check(false)),
    (Key::Variant, "UCI_Variant", "", Kind::Combo(&["xiangqi"])),
    (Key::Threads, "Threads", "threads", spin(1, 0, Engine::MOST_THREADS)),
    (Key::Hash, "Hash", "hashsize", spin(Engine::DEFAULT_HASH, 0, 1 << 25)),
    (Key::ClearHash, "Clear Hash", "clearhash", Kind::Button),
    (Key::Ponder, "Ponder", "ponder", Kind::Check(false)),
    (Key::MultiPv, "MultiPV", "multipv", spin(1, 1, Engine::MOST_LINES)),
    (Key::SkillLevel, "Skill Level", "skilllevel", spin(Skill::FULL, 1, Skill::FULL)),
    (Key::LimitStrength, "UCI_LimitStrength", "limitstrength", Kind::Check(false)),
    (
        Key::Elo,
        "UCI_Elo",
        "elo",
        spin(USUAL_ELO as usize, *Skill::RATINGS.start() as i64, *Skill::RATINGS.end() as usize),
    ),
    (Key::Seed, "Seed", "seed", spin(0, 0, i32::MAX as usize)),
    (Key::MoveOverhead, "Move Overhead", "moveoverhead", spin(10, 0, 5000)),
    (Key::Contempt, "Contempt", "contempt", spin(Settings::DEFAULT_CONTEMPT as usize, 0, 200)),
    (Key::ShowWdl, "UCI_ShowWDL", "", Kind::Check(false)),
    (Key::AnalyseMode, "UCI_AnalyseMode", "", Kind::Check(false)),
    (Key::EvalFile, "EvalFile", "evalfile", Kind::Text),
    (Key::TablebasePath, "TablebasePath", "egtbpaths", Kind::Text),
    (Key::OwnBook, "OwnBook", "usebook", Kind::Check(false)),
    (Key::BookFile, "BookFile", "bookfiles", Kind::Text),
    (Key::Randomness, "", "randomness", Kind::Combo(&["medium", "none", "small", "large"])),
    (Key::Pruning, "", "pruning", Kind::Combo(&["large", "medium", "small", "none"])),
    (Key::RepetitionRule, "Repetition Rule", "repetitionrule", Kind::Combo(&RuleSet::OPTION_NAMES)),
    (Key::SixtyMoveRule, "Sixty Move Rule", "sixtymoverule", Kind::Check(true)),
    (Key::MoveLimit, "Rule60MaxPly", "rule60maxply", spin(Rules::DEFAULT_MOVE_LIMIT as usize, 1, 1000)),
    (Key::RanksFromOne, "Ranks From One", "ranksfromone", Kind::Check(false)),
    (Key::LogFile, "Debug Log File", "debuglogfile", Kind::Text),
    (Key::NewGame, "", "newgame", Kind::Button),
];

/// The lines that advertise the options.
pub(super) fn advertisements(dialect: Dialect, uses_book: bool) -> impl Iterator<Item = String> {
    let lines = OPTIONS.iter().filter_map(move |&(key, uci, ucci, kind)| {
        let (prefix, name) = if dialect == Dialect::Uci { ("option name", uci) } else { ("option", ucci) };
        let details = match (kind, dialect) {
            _ if key == Key::OwnBook => format!("check default {uses_book}"),
            (Kind::Check(default), _) => format!("check default {default}"),
            // Under UCCI 0 means "choose".
            (Kind::Spin { default, least, most }, Dialect::Uci) => {
                let least = if matches!(key, Key::Threads | Key::Hash) { 1 } else { least };
                format!("spin default {default} min {least} max {most}")
            }
            (Kind::Spin { default, least, most }, Dialect::Ucci) => {
                format!("spin min {least} max {most} default {default}")
            }
            (Kind::Combo(names), Dialect::Uci) => format!("combo default {} var {}", names[0], names.join(" var ")),
            (Kind::Combo(names), Dialect::Ucci) => format!("combo var {} default {}", names.join(" var "), names[0]),
            (Kind::Text, _) => "string default <empty>".to_owned(),
            (Kind::Button, _) => "button".to_owned(),
        };
        (!name.is_empty()).then(|| format!("{prefix} {name} type {details}"))
    });
    #[cfg(feature = "tune")]
    let constants = super::tuning::advertisements().filter(move |_| dialect == Dialect::Uci);
    #[cfg(not(feature = "tune"))]
    let constants = [];
    lines.chain(constants)
}

/// A name's letters and digits, in lower case.
fn plain(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase)
}

impl Key {
    /// Reads `name NAME value VALUE` or `NAME VALUE`. Returns `None` for an option that is not ours.
    pub(super) fn find(text: &[u8]) -> Option<(Key, &[u8])> {
        let has_keyword = split_word(text).0.eq_ignore_ascii_case(b"name");
        let (mut rest, mut name) = (if has_keyword { split_word(text).1 } else { text }, Vec::new());
        // No name has more words than this.
        for _ in 0..3 {
            let word;
            (word, rest) = split_word(rest);
            name.extend(plain(word));
            let is_named = |known: &str| !known.is_empty() && plain(known.as_bytes()).eq(name.iter().copied());
            let Some(&(key, ..)) = OPTIONS.iter().find(|(_, uci, ucci, _)| is_named(uci) || is_named(ucci)) else {
                continue;
            };
            let (next, after) = split_word(rest);
            if next.eq_ignore_ascii_case(b"value") {
                return Some((key, after));
            }
            // "Hash File value x" is some other engine's option, and not ours with a strange value.
            let goes_on = rest.split(u8::is_ascii_whitespace).any(|word| word.eq_ignore_ascii_case(b"value"));
            return (!(has_keyword && goes_on)).then_some((key, rest));
        }
        None
    }

    pub(super) fn parse(self, text: &[u8]) -> Result<Value<'_>, String> {
        let Some(&(_, uci, ucci, kind)) = OPTIONS.iter().find(|option| option.0 == self) else {
            return Ok(Value::Pressed);
        };
        let word = String::from_utf8_lossy(text).to_ascii_lowercase();
        let (value, expected) = match kind {
            Kind::Button => return Ok(Value::Pressed),
            Kind::Text if word == "<empty>" => return Ok(Value::Text(b"")),
            Kind::Text => {
                return Ok(Value::Text(text.strip_circumfix(b"\"", b"\"").unwrap_or(text)));
            }
            Kind::Check(_) => match word.as_str() {
                "true" | "on" | "1" | "yes" => (Some(Value::Flag(true)), String::new()),
                "false" | "off" | "0" | "no" => (Some(Value::Flag(false)), String::new()),
                _ => (None, "true or false".to_owned()),
            },
            Kind::Spin { least, most, .. } => {
                let number = word.parse::<f64>().ok().filter(|number| !number.is_nan());
                (number.map(|number| Value::Number((number as i64).clamp(least, most) as usize)), "a number".to_owned())
            }
            Kind::Combo(names) => {
                // The UCCI specification has two more levels of randomness, and some clients use them.
                let word = match (self, word.as_str()) {
                    (Key::Randomness, "tiny") => "small",
                    (Key::Randomness, "huge") => "large",
                    (_, word) => word,
                };
                let is_named =
                    |name: &&&str| name.eq_ignore_ascii_case(word) || name.eq_ignore_ascii_case(&format!("{word}rule"));
                (names.iter().find(is_named).map(|&name| Value::Choice(name)), names.join(" or "))
            }
        };
        let name = if uci.is_empty() { ucci } else { uci };
        value.ok_or_else(|| format!("{name} takes {expected}, not '{}'", excerpt(&String::from_utf8_lossy(text))))
    }
}
