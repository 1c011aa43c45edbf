//! A review as annotations: the user's record, with comments, marks and variations added.

use super::judgement::{Judgement, Summary};
use super::words::{Language, Words};
use super::{Review, SIGNATURE};
use crate::board::{Color, Move, Position};
use crate::records::{NodeId, Notation, Record};

pub(super) const SIGNATURE_TAG: &str = "Reviewer";

impl Review {
    /// The record with the review's comments, marks and variations added. `notation` is that of the moves in comments.
    pub fn annotated(&self, language: Language, notation: Notation) -> Record {
        let (mut record, words) = (self.record.clone(), language.words());
        record.set_tag(SIGNATURE_TAG, SIGNATURE);
        for player in Color::BOTH {
            add_comment(&mut record, NodeId::ROOT, &summary(self, player, words));
        }
        let (mut parent, mut position) = (NodeId::ROOT, record.start().clone());
        for ((node, mv), judgement) in self.record.main_line().zip(self.record.moves()).zip(&self.judgements) {
            add_comment(&mut record, node, &comment(judgement, &position, words, notation));
            // A move has room for one of the glyphs from `!` to `?!`, and the user's comes first.
            if let Some(mark) = judgement.mark()
                && !record.glyphs(node).iter().any(|glyph| (1..=6).contains(glyph))
            {
                record.add_glyph(node, mark.glyph());
            }
            if let Some(better) = &judgement.better {
                add_variation(&mut record, parent, &better.moves);
            }
            position.make(mv);
            parent = node;
        }
        record
    }
}

fn summary(review: &Review, player: Color, words: &Words) -> String {
    let summary = Summary::of(&review.judgements, player);
    let counts = [(words.moves, summary.moves), (words.best_moves, summary.best)];
    let counts = counts.into_iter().chain(words.mark_counts.into_iter().zip(summary.marks));
    let counts: String = counts.map(|(name, count)| format!("{name} {count}{}", words.comma)).collect();
    let figures = format!("{counts}{} {:.1}%", words.mean_loss, summary.mean_loss).to_lowercase();
    format!("{}{}{figures}", words.sides[player as usize], words.colon)
}

fn comment(judgement: &Judgement, position: &Position, words: &Words, notation: Notation) -> String {
    let score = judgement.score_text(&judgement.played);
    let Some(better) = &judgement.better else { return score };
    let mark = judgement.mark().map(|mark| format!("{}{}", words.marks[mark as usize], words.comma));
    let (mv, better_score) = (notation.write(position, better.moves[0]), judgement.score_text(better));
    format!("{score} {}{} {mv} ({better_score})", mark.unwrap_or_default(), words.better.to_lowercase())
}

/// Reviewing a review must not say the same thing twice.
fn add_comment(record: &mut Record, node: NodeId, text: &str) {
    if !record.comment(node).lines().any(|line| line == text) {
        record.add_comment(node, text);
    }
}

fn add_variation(record: &mut Record, parent: NodeId, moves: &[Move]) {
    let follow = |node, &mv| record.children(node).find(|&child| record.move_to(child) == Some(mv));
    let continues =
        |first| moves[1..].iter().try_fold(first, follow).is_some() && record.move_to(first) == Some(moves[0]);
    if !record.children(parent).any(continues) {
        // The search gives only legal lines. Were one not, its legal start would still be worth having.
        let _ = moves.iter().try_fold(parent, |node, &mv| record.play(node, mv));
    }
}
