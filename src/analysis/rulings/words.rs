//! What is said in explaining a ruling, in each language.

use super::reasons::{choose, piece, side};
use crate::analysis::review::Language;
use crate::board::Color;
use crate::rules::{Explained, Ground, Outcome};

pub(super) fn to_move_text(color: Color, language: Language) -> String {
    choose(language, format!("{color} to move"), format!("轮到{}走", side(color)))
}

pub(crate) fn contested_text(other: Outcome, language: Language) -> String {
    let (english, chinese) = match other {
        Outcome::Win(winner) => (format!("{} loses", !winner), format!("判{}负", side(!winner))),
        Outcome::Draw => ("it is a draw".to_owned(), "判和".to_owned()),
    };
    choose(
        language,
        format!("referees differ: where a check may chase too and all chases rank alike, {english}"),
        format!("此局面裁判意见不一：若将军兼捉也算捉，且各种长捉不分轻重，则{chinese}"),
    )
}

/// `line` is what the move threatens.
pub(super) fn ground_text(explained: &Explained, line: &str, language: Language) -> String {
    let owner = !explained.position.side_to_move();
    let victim = explained.victim.map(|(kind, square)| {
        choose(language, format!("the {kind} on {square}"), format!("{square} 的{}", piece(owner, kind)))
    });
    let [english, chinese] = match explained.ground {
        Ground::Check => ["it attacks the king", "照将"],
        Ground::CheckAndChase => ["it attacks the king, and VICTIM too", "照将，兼捉 VICTIM"],
        Ground::Mate => ["it threatens mate by LINE", "要杀：LINE"],
        Ground::Unprotected => ["VICTIM has no real protection from LINE", "VICTIM无根，可走 LINE 得子"],
        Ground::Outweighs => ["VICTIM is protected, but LINE still gains", "VICTIM虽有根，走 LINE 仍可得子"],
        Ground::Series => ["it wins VICTIM by LINE", "可连续走 LINE 得 VICTIM"],
        Ground::Joint => ["two pieces together win VICTIM by LINE, a joint chase", "联合捉 VICTIM：LINE"],
        Ground::NoThreat => ["it threatens nothing", "不产生威胁"],
        Ground::KingEscapes => ["the king only moves out of check", "将帅应将，按闲着处理"],
        Ground::OldThreat => [
            "what it threatens stood before the move, or only holds the draw",
            "威胁在走子前已经存在，或属占据守和要点",
        ],
        Ground::ByKingOrPawn => ["a king or a pawn may attack VICTIM", "将帅兵卒本身捉 VICTIM，按闲着处理"],
        Ground::PawnAtHome => ["VICTIM has not crossed the river", "VICTIM尚未过河"],
        Ground::Pinned => ["VICTIM cannot legally be taken", "己方受牵制，不能吃 VICTIM"],
        Ground::Offer => ["it offers an exchange to VICTIM", "邀兑 VICTIM"],
        Ground::NoGain => ["taking VICTIM would gain nothing", "吃 VICTIM不能得子"],
    };
    choose(language, english.into(), chinese.into())
        .replace("VICTIM", &victim.unwrap_or_default())
        .replace("LINE", line)
}
