//! The ways in which a game's result is written.

use super::notation::narrow;
use crate::board::Color;
use crate::rules::Outcome;

const RED: Outcome = Outcome::Win(Color::Red);
const BLACK: Outcome = Outcome::Win(Color::Black);

/// The result that a word among the moves announces. The inner `None` is an unfinished game.
pub(super) fn announced(word: &str) -> Option<Option<Outcome>> {
    match word.chars().next()? {
        '*' if word == "*" => Some(None),
        '0'..='2' | '０'..='２' | '½' => of_points(word).map(Some),
        '红' | '紅' | '黑' | '和' => of_words(word).map(Some),
        _ => None,
    }
}

/// Whether a word announces a result, with or without a remark in brackets after it.
pub(super) fn announced_with_manner(word: &str) -> bool {
    word.split(['(', '（']).next().and_then(announced).is_some()
}

/// Whether a word that announces a result could as well be a number, such as that of a puzzle in its chapter.
pub(super) fn may_be_number(word: &str) -> bool {
    word.chars().map(narrow).eq("1-1".chars())
}

/// A win is worth one point in chess and two in most xiangqi events.
fn of_points(word: &str) -> Option<Outcome> {
    const LONGEST: usize = "０．５－０．５".len();
    let word: String = Some(word).filter(|word| word.len() <= LONGEST)?.chars().map(narrow).collect();
    let is_half = |points: &str| ["1/2", "½", "0.5"].contains(&points);
    match word.split_once(['-', ':', '∶', '比']) {
        Some(("1" | "2", "0")) => Some(RED),
        Some(("0", "1" | "2")) => Some(BLACK),
        Some(("1", "1")) => Some(Outcome::Draw),
        Some((red, black)) => (is_half(red) && is_half(black)).then_some(Outcome::Draw),
        None => (word == "1/2").then_some(Outcome::Draw),
    }
}

/// 红胜, 黑方负, 红先和, 黑超时负, 和棋 and the like.
fn of_words(word: &str) -> Option<Outcome> {
    const MANNERS: [&str; 12] =
        ["超时", "超時", "认输", "認輸", "弃权", "棄權", "违例", "違例", "判", "获", "獲", "先"];
    let mut rest = word.chars();
    let side = match rest.next()? {
        '红' | '紅' => Color::Red,
        '黑' => Color::Black,
        _ => return ["和棋", "和局"].contains(&word).then_some(Outcome::Draw),
    };
    let mut rest = rest.as_str().trim_start_matches(['方', '棋']);
    while let Some(later) = MANNERS.iter().find_map(|manner| rest.strip_prefix(manner)) {
        rest = later;
    }
    match rest {
        "胜" | "勝" => Some(Outcome::Win(side)),
        "负" | "負" => Some(Outcome::Win(!side)),
        "和" => Some(Outcome::Draw),
        _ => None,
    }
}

/// What a field that is known to hold a result says.
pub(super) struct Stated<'a> {
    pub(super) result: Option<Outcome>,
    /// The words after it, as in 红胜(超时).
    pub(super) manner: &'a str,
}

/// It is `None` if the value is not understood. Wins and losses are Red's.
pub(super) fn stated(value: &str) -> Option<Stated<'_>> {
    let of_text = |text: &str| match text.to_lowercase().replace(char::is_whitespace, "").as_str() {
        "w" | "red" | "red-wins" | "redwins" | "redwin" | "胜" | "勝" | "先胜" | "先勝" => Some(Some(RED)),
        "l" | "black" | "black-wins" | "blackwins" | "blackwin" | "负" | "負" | "先负" | "先負" => {
            Some(Some(BLACK))
        }
        "d" | "draw" | "和" | "先和" | "平局" => Some(Some(Outcome::Draw)),
        "" | "?" | "-" | "unknown" | "未知" | "未完" | "未结束" | "未結束" | "多种结果" | "多種結果" => {
            Some(None)
        }
        other => announced(other),
    };
    let parts = |is_gap: fn(char) -> bool| value.split_at(value.find(is_gap).unwrap_or(value.len()));
    let is_punctuation = |c: char| matches!(narrow(c), '(' | '[' | '{' | ',' | ';' | '【' | '。');
    [parts(is_punctuation), value.trim().split_once(char::is_whitespace).unwrap_or((value, ""))].into_iter().find_map(
        |(text, manner)| {
            let manner = manner.trim_matches(|c: char| is_punctuation(c) || ")]}】 ".contains(narrow(c)));
            Some(Stated { result: of_text(text)?, manner })
        },
    )
}

/// The result as XQF and CCBridge number it.
pub(super) fn numbered(number: u8) -> Option<Outcome> {
    [RED, BLACK, Outcome::Draw].get(usize::from(number).checked_sub(1)?).copied()
}

pub(super) fn number_of(result: Option<Outcome>) -> u8 {
    (0..4).find(|&number| numbered(number) == result).unwrap_or(0)
}

pub(crate) fn result_text(result: Option<Outcome>) -> &'static str {
    match result {
        Some(RED) => "1-0",
        Some(BLACK) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

/// The result that a user names, in any way that a file may. The inner `None` is an unknown one.
#[cfg(feature = "cli")]
pub(crate) fn named_result(text: &str) -> Option<Option<Outcome>> {
    stated(text).map(|stated| stated.result)
}
