//! The words that a review adds to a record's comments, and finding them there again.

use std::ops::Range;

use super::judgement::{FROM_TABLEBASE, Judgement, Mark, Summary};
use super::words::{Language, Words};
use crate::board::{Color, Position};
use crate::records::Notation;

pub(super) fn summary(judgements: &[Judgement], player: Color, words: &Words) -> String {
    let summary = Summary::of(judgements, player);
    let counts = [(words.moves, summary.moves), (words.best_moves, summary.best)];
    let counts = counts.into_iter().chain(words.mark_counts.into_iter().zip(summary.marks));
    let counts: String = counts.map(|(name, count)| format!("{name} {count}{}", words.comma)).collect();
    let figures = format!("{counts}{} {:.1}%", words.mean_loss, summary.mean_loss).to_lowercase();
    format!("{}{}{figures}", words.sides[player as usize], words.colon)
}

/// Where a comment has its last `summary` of a player, in any language.
pub(super) fn find_summary(comment: &str, player: Color) -> Option<Range<usize>> {
    let figureless = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let find = |language: Language| {
        let model = figureless(&summary(&[], player, language.words()));
        let start = comment.rfind(&model[..model.find(language.words().comma)?])?;
        let end = start + comment[start..].find('%')? + 1;
        (figureless(&comment[start..end]) == model).then_some(start..end)
    };
    Language::ALL.into_iter().filter_map(find).max_by_key(|place| place.start)
}

pub(super) fn on_move(judgement: &Judgement, position: &Position, words: &Words, notation: Notation) -> String {
    let score = judgement.score_text(&judgement.played);
    let Some(better) = &judgement.better else { return score };
    let (mv, better_score) = (notation.write(position, better.moves[0]), judgement.score_text(better));
    format!("{score}{}{mv}{}{better_score}", verdict(judgement.mark(), words), words.comma)
}

/// What stands between the score and the better move.
fn verdict(mark: Option<Mark>, words: &Words) -> String {
    let mark = mark.map(|mark| format!("{}{}", words.marks[mark as usize], words.comma));
    format!(" {}{} ", mark.unwrap_or_default(), words.better.to_lowercase())
}

/// What `on_move` wrote.
pub(super) struct Remark<'a> {
    pub(super) place: Range<usize>,
    pub(super) mark: Option<Mark>,
    /// The better move, and whether its line ends in mate.
    pub(super) better: Option<(&'a str, bool)>,
}

/// The last such remark in a comment, even if someone has written on beside it.
pub(super) fn find_on_move(comment: &str) -> Option<Remark<'_>> {
    let marks = || Mark::ALL.map(Some).into_iter().chain([None]);
    let kinds = Language::ALL.into_iter().flat_map(|language| marks().map(move |mark| (mark, language.words())));
    let with_better = kinds.filter_map(|(mark, words)| {
        let (before, after) = comment.rsplit_once(&verdict(mark, words))?;
        let score = before.rsplit(char::is_whitespace).next().filter(|word| is_score(word))?;
        // Release 0.1.0 put the score in brackets.
        let (mv, rest) = after.split_once([' ', ',', '，'])?;
        let rest = rest.trim_start_matches([' ', '(']);
        let length = rest.find(|c: char| !c.is_ascii_digit() && !"+-#/TB".contains(c)).unwrap_or(rest.len());
        let (better_score, rest) = Some(rest.split_at(length)).filter(|(word, _)| is_score(word))?;
        let rest = rest.strip_prefix(')').unwrap_or(rest);
        let place = before.len() - score.len()..comment.len() - rest.len();
        Some(Remark { place, mark, better: Some((mv, better_score.starts_with('#'))) })
    });
    let starts = || comment.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let score_up_to = |ends: &'static [char]| {
        let word = |start: usize| start..comment[start..].find(ends).map_or(comment.len(), |length| start + length);
        let place = starts().map(word).find(|place| is_score(&comment[place.clone()]))?;
        Some(Remark { place, mark: None, better: None })
    };
    let last = with_better.max_by_key(|remark| remark.place.start);
    last.or_else(|| score_up_to(&['\n'])).or_else(|| score_up_to(&['\n', ' ']))
}

fn is_score(word: &str) -> bool {
    let word = word.trim_suffix(FROM_TABLEBASE);
    let digits = ["#-", "#", "+", "-"].iter().find_map(|sign| word.strip_prefix(sign));
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    word == "0" || word == "#" || digits.is_some_and(is_number)
}
