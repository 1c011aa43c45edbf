//! A review as annotations: adding comments, marks and variations to the user's record, and taking them out again.

use std::iter::successors;
use std::ops::Range;

use super::judgement::LINE_PLIES;
use super::remarks::{self, Remark};
use super::words::Language;
use super::{Review, SIGNATURE};
use crate::board::{Color, Move, Position};
use crate::records::{NodeId, Notation, Record};

const SIGNATURE_TAG: &str = "Reviewer";
/// A letter for each ply says what was `Added`, since a mark or a variation looks the same whoever made it.
const ADDED_TAG: &str = "ReviewAdded";
/// Another engine that did the thinking.
const ENGINE_TAG: &str = "ReviewEngine";
pub(super) const SEAL_TAG: &str = "ReviewSeal";

#[derive(Clone, Copy, Default, PartialEq)]
struct Added {
    glyph: bool,
    /// The variation's length, up to `Added::LONGEST`.
    plies: usize,
}

impl Added {
    const LONGEST: usize = 25;

    fn letter(self) -> char {
        let first = if self.glyph { b'A' } else { b'a' };
        if self == Added::default() { '-' } else { char::from(first + self.plies as u8) }
    }

    fn of_letter(letter: u8) -> Added {
        let plies = if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() - b'a' } else { 0 };
        Added { glyph: letter.is_ascii_uppercase(), plies: plies.into() }
    }
}

impl Review {
    /// The record with the review's comments, marks and variations added, in place of those of any earlier review.
    /// `notation` is that of the moves in comments.
    pub fn annotated(&self, language: Language, notation: Notation) -> Record {
        let (mut record, words) = (without_review(&self.record), language.words());
        let reviewers = Vec::from_iter(record.tag(SIGNATURE_TAG).into_iter().chain([SIGNATURE])).join("; ");
        record.set_tag(SIGNATURE_TAG, reviewers);
        self.engine.iter().for_each(|name| record.set_tag(ENGINE_TAG, name));
        for player in Color::BOTH {
            record.add_comment(NodeId::ROOT, &remarks::summary(&self.judgements, player, words));
        }
        let (mut parent, mut position, mut letters) = (NodeId::ROOT, record.start().clone(), String::new());
        for ((node, mv), judgement) in self.record.main_line().zip(self.record.moves()).zip(&self.judgements) {
            record.add_comment(node, &remarks::on_move(judgement, &position, words, notation));
            // A move has room for one of the glyphs from `!` to `?!`, and the user's comes first.
            let mark = judgement.mark().filter(|_| !record.glyphs(node).iter().any(|glyph| (1..=6).contains(glyph)));
            mark.into_iter().for_each(|mark| record.add_glyph(node, mark.glyph()));
            let plies = judgement.better.as_ref().map_or(0, |better| add_variation(&mut record, parent, &better.moves));
            letters.push(Added { glyph: mark.is_some(), plies: plies.min(Added::LONGEST) }.letter());
            position.make(mv);
            parent = node;
        }
        record.set_tag(ADDED_TAG, letters.trim_end_matches('-'));
        record
    }
}

/// Returns how many plies were added.
fn add_variation(record: &mut Record, parent: NodeId, moves: &[Move]) -> usize {
    let follow = |node, &mv| record.children(node).find(|&child| record.move_to(child) == Some(mv));
    let continues =
        |first| moves[1..].iter().try_fold(first, follow).is_some() && record.move_to(first) == Some(moves[0]);
    if record.children(parent).any(continues) {
        return 0;
    }
    // The search gives only legal lines. Were one not, its legal start would still be worth having.
    moves.iter().scan(parent, |node, &mv| record.play(*node, mv).ok().map(|next| *node = next)).count()
}

/// Any reviewers besides Hanxin, if that is one.
pub(super) fn other_reviewers(record: &Record) -> Option<&str> {
    let (others, version) = record.tag(SIGNATURE_TAG)?.rsplit_once("Hanxin ")?;
    version.starts_with(|c: char| c.is_ascii_digit()).then(|| others.trim_end_matches("; "))
}

/// What is the user's of a record. A variation of ours that they have written in has become theirs.
pub(super) fn without_review(reviewed: &Record) -> Record {
    let mut record = reviewed.clone();
    match other_reviewers(reviewed) {
        None => return record,
        Some("") => record.remove_tag(SIGNATURE_TAG),
        Some(others) => record.set_tag(SIGNATURE_TAG, others),
    }
    [ADDED_TAG, ENGINE_TAG, SEAL_TAG].into_iter().for_each(|tag| record.remove_tag(tag));
    // Release 0.1.0 noted nothing of what it added, and added it once for each review.
    const MOST_REVIEWS: usize = 8;
    let (letters, mut reviews) = (reviewed.tag(ADDED_TAG).map(str::as_bytes), 1);
    for player in Color::BOTH {
        let cut_summary = |_| {
            let place = remarks::find_summary(record.comment(NodeId::ROOT), player)?;
            cut(&mut record, NodeId::ROOT, place);
            Some(())
        };
        reviews = reviews.max((0..MOST_REVIEWS).map_while(cut_summary).count());
    }
    let mut position = record.start().clone();
    for (ply, (node, mv)) in reviewed.main_line().zip(reviewed.moves()).enumerate() {
        let added =
            letters.map(|letters| letters.get(ply).map_or(Added::default(), |&letter| Added::of_letter(letter)));
        for _ in 0..if letters.is_some() { 1 } else { reviews } {
            take_out(&mut record, node, &position, added);
        }
        position.make(mv);
    }
    record
}

/// Takes out one review's remark on the move from `position` to `node`, with the mark and variation that it tells of.
fn take_out(record: &mut Record, node: NodeId, position: &Position, added: Option<Added>) {
    let comment = record.comment(node).to_owned();
    let Some(Remark { place, mark, better }) = remarks::find_on_move(&comment) else { return };
    cut(record, node, place);
    if let Some(mark) = mark.filter(|_| added.is_none_or(|added| added.glyph)) {
        let others = record.glyphs(node).iter().copied().filter(|&glyph| glyph != mark.glyph());
        record.set_glyphs(node, &Vec::from_iter(others));
    }
    let Some(((text, is_mate), parent)) = better.zip(record.parent(node)) else { return };
    let is_named = |mv: Move| Notation::ALL.iter().any(|notation| notation.write(position, mv) == text);
    let has_our_length = |plies: usize| match added {
        Some(added) => plies.min(Added::LONGEST) == added.plies,
        None => is_mate || plies <= LINE_PLIES,
    };
    let is_ours = |&first: &NodeId| {
        record.move_to(first).is_some_and(is_named) && bare_length(record, first).is_some_and(has_our_length)
    };
    if let Some(variation) = record.children(parent).skip(1).filter(is_ours).last() {
        record.remove(variation);
    }
}

/// The plies of a line, if it has no note and no branch.
fn bare_length(record: &Record, first: NodeId) -> Option<usize> {
    successors(Some(first), |&node| record.children(node).next()).try_fold(0, |plies, node| {
        let has_words = !record.comment(node).is_empty() || !record.introduction(node).is_empty();
        (!has_words && record.glyphs(node).is_empty() && record.children(node).count() <= 1).then_some(plies + 1)
    })
}

fn cut(record: &mut Record, node: NodeId, place: Range<usize>) {
    let comment = record.comment(node);
    let (before, after) = (&comment[..place.start], comment[place.end..].trim_start_matches(' '));
    let after = after.strip_prefix('\n').filter(|_| before.ends_with('\n')).unwrap_or(after);
    record.set_comment(node, &format!("{before}{after}"));
}
