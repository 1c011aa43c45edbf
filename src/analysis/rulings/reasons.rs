//! Why a game is over, in each language.

use crate::analysis::review::Language;
use crate::board::{Color, PieceKind};
use crate::rules::{Conduct, Reason};

pub(super) fn choose(language: Language, english: String, chinese: String) -> String {
    if language == Language::English { english } else { chinese }
}

pub(super) fn side(color: Color) -> &'static str {
    ["红方", "黑方"][color as usize]
}

pub(super) fn piece(color: Color, kind: PieceKind) -> char {
    [['兵', '仕', '相', '马', '炮', '车', '帅'], ['卒', '士', '象', '马', '炮', '车', '将']][color as usize]
        [kind as usize - 1]
}

impl Reason {
    /// The reason as a sentence. Either kind of Chinese gives simplified characters.
    ///
    /// ```
    /// use hanxin::{Color, Language, Reason};
    ///
    /// assert_eq!(Reason::Checkmate(Color::Black).describe(Language::Chinese), "黑方被将死");
    /// ```
    pub fn describe(&self, language: Language) -> String {
        let chinese = match self {
            Reason::Checkmate(color) => format!("{}被将死", side(*color)),
            Reason::Stalemate(color) => format!("{}无子可动，困毙判负", side(*color)),
            Reason::Repetition { red, black } => offences(red, black),
            Reason::NineMoves { red, black } => format!("连续九回合禁止着法：{}", offences(red, black)),
            Reason::RedMustVary { red, black } => format!("前 25 回合须由红方变着：{}", offences(red, black)),
            Reason::MoveLimit(plies) => format!("自然限着：连续 {plies} 步未吃子"),
            Reason::DeadMaterial => "双方均无取胜的子力".to_owned(),
        };
        choose(language, self.to_string(), chinese)
    }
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
