//! A review as PGN: the user's record, with comments, marks and variations added.

use super::judgement::{Judgement, Summary};
use super::{Review, Style, signature};
use crate::board::{Color, Move, Position};
use crate::records::{NodeId, Record};

pub(super) const SIGNATURE_TAG: &str = "Reviewer";

pub(super) fn write(review: &Review, style: Style) -> String {
    let mut record = review.record.clone();
    record.set_tag(SIGNATURE_TAG, signature());
    for player in Color::BOTH {
        add_comment(&mut record, NodeId::ROOT, &summary(review, player, style));
    }
    let (mut parent, mut position) = (NodeId::ROOT, record.start().clone());
    for ((node, mv), judgement) in review.record.main_line().zip(review.record.moves()).zip(&review.judgements) {
        add_comment(&mut record, node, &comment(judgement, &position, style));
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
    record.to_pgn(style.notation)
}

fn summary(review: &Review, player: Color, Style { words, .. }: Style) -> String {
    let summary = Summary::of(&review.judgements, player);
    let counts = [(words.moves, summary.moves), (words.best_moves, summary.best)];
    let counts = counts.into_iter().chain(words.mark_counts.into_iter().zip(summary.marks));
    let counts: String = counts.map(|(name, count)| format!("{name} {count}{}", words.comma)).collect();
    let figures = format!("{counts}{} {:.1}%", words.mean_loss, summary.mean_loss).to_lowercase();
    format!("{}{}{figures}", words.sides[player as usize], words.colon)
}

fn comment(judgement: &Judgement, position: &Position, Style { words, notation }: Style) -> String {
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
