//! What is said of a ruling, in each language.

use crate::analysis::review::Language;
use crate::board::{Color, PieceKind};
use crate::rules::{Conduct, Explained, Ground, Outcome, Reason};

fn choose(language: Language, english: String, chinese: String) -> String {
    if language == Language::English { english } else { chinese }
}

fn side(color: Color) -> &'static str {
    ["红方", "黑方"][color as usize]
}

fn piece(color: Color, kind: PieceKind) -> char {
    [['兵', '仕', '相', '马', '炮', '车', '帅'], ['卒', '士', '象', '马', '炮', '车', '将']][color as usize]
        [kind as usize - 1]
}

pub(super) fn to_move_text(color: Color, language: Language) -> String {
    choose(language, format!("{color} to move"), format!("轮到{}走", side(color)))
}

pub(super) fn reason_text(reason: &Reason, language: Language) -> String {
    let chinese = match reason {
        Reason::Checkmate(color) => format!("{}被将死", side(*color)),
        Reason::Stalemate(color) => format!("{}无子可动，困毙判负", side(*color)),
        Reason::Repetition { red, black } => offences(red, black),
        Reason::NineMoves { red, black } => format!("连续九回合禁止着法：{}", offences(red, black)),
        Reason::RedMustVary { red, black } => format!("前 25 回合须由红方变着：{}", offences(red, black)),
        Reason::MoveLimit(plies) => format!("自然限着：连续 {plies} 步未吃子"),
        Reason::DeadMaterial => "双方均无取胜的子力".to_owned(),
    };
    choose(language, reason.to_string(), chinese)
}

fn offences(red: &Conduct, black: &Conduct) -> String {
    let offence = |(color, conduct): (Color, &Conduct)| {
        let (since, deed) = match *conduct {
            Conduct::Allowed => return None,
            Conduct::Checks { since } => (since, "长将".to_owned()),
            Conduct::Chases { victim, square, pinned_by_horse, since, .. } => {
                let pin = if pinned_by_horse { "被马牵制的" } else { "" };
                (since, format!("长捉 {square} 的{pin}{}", piece(!color, victim)))
            }
            Conduct::Threatens { checks, threatens_mate, chases, jointly, since } => {
                let deeds = [(checks, '将'), (threatens_mate, '杀'), (chases, '捉')];
                let deeds = Vec::from_iter(deeds.into_iter().filter_map(|(did, deed)| did.then_some(deed)));
                let how = if deeds.len() == 1 { '长' } else { '一' };
                let name: String = deeds.into_iter().flat_map(|deed| [how, deed]).collect();
                (since, name + if jointly { "（含联合捉子）" } else { "" })
            }
        };
        Some(format!("{}自第 {since} 回合起{deed}", side(color)))
    };
    let found = Vec::from_iter(Color::BOTH.into_iter().zip([red, black]).filter_map(offence));
    if found.is_empty() {
        "同一局面第三次出现，双方均为允许着法".to_owned()
    } else {
        found.join("，")
    }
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
